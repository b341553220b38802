//! Suggestions for a misspelt name.

/// No name is so long, and comparing takes time with the square of the length.
const LONGEST_WORD: usize = 200;

/// Of a few candidates, the one that is most like the word, if any is like it.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = Some(word.to_lowercase()).filter(|word| word.len() <= LONGEST_WORD)?;
    let likeness = |candidate: &str| strsim::jaro_winkler(&word, &candidate.to_lowercase());
    (candidates.into_iter().map(|candidate| (likeness(candidate), candidate)))
        .filter(|&(likeness, _)| likeness > 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// Of thousands that begin alike, those that are a few slips away or hold the word, the best first.
pub fn similar<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    const MOST: usize = 5;
    let word = word.to_lowercase();
    let most_slips = (word.len() / 4).clamp(1, 4);
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let gap = candidate.len().abs_diff(word.len());
        let slips = (gap <= most_slips).then(|| strsim::osa_distance(&word, &candidate));
        let holds_word = word.len() > 3 && candidate.contains(&word);
        slips.filter(|&slips| slips <= most_slips).or(holds_word.then_some(gap))
    };
    let mut found: Vec<_> =
        candidates.into_iter().filter_map(|name| Some((distance(name)?, name))).collect();
    found.sort();
    found.dedup();
    found.into_iter().take(MOST).map(|(_, name)| name).collect()
}
