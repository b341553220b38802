//! Suggestions for a misspelt name.

/// The candidate that is most like the word, if any is like it.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |candidate: &str| strsim::jaro_winkler(&word, &candidate.to_lowercase());
    (candidates.into_iter().map(|candidate| (likeness(candidate), candidate)))
        .filter(|&(likeness, _)| likeness > 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}
