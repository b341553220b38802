//! What hipify-perl warns of, in its order.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use bstr::ByteSlice;

use super::{Profile, Translation, chosen, is_called, is_qualified};
use crate::edit::apply_within;
use crate::peers::launch::{self, Parts};
use crate::peers::rename::Rename;
use crate::peers::text::meeting;
use crate::syntax::lines::{self, Locator};
use crate::syntax::runs::words;
use crate::table::peers::{List, PeerRow};

pub enum Warning {
    Listed {
        line: usize,
        message: String,
    },
    /// The line still holds something that looks like CUDA.
    Leftover {
        line: usize,
        text: String,
    },
}

/// No more of a line than this is quoted on either side of a name.
const REACH: usize = 1024;

impl Translation<'_> {
    pub fn warnings(&self, whitelist: &[String]) -> Vec<Warning> {
        let Profile { roc, miopen, experimental, writes_launch_macro } = self.profile;
        let lists = chosen([
            (!experimental, List::WarnExperimental),
            (true, List::WarnRemoved),
            (true, List::WarnDeprecated),
            (roc, List::WarnRoc),
            (!roc, List::WarnHip),
            (roc || miopen, List::WarnMiopen),
            (!roc && !miopen, List::WarnHipdnn),
            (true, List::WarnDeviceCall),
            (true, List::WarnDeviceType),
        ]);
        let (syntax, source) = (&self.syntax, self.syntax.source);
        let renamed: Vec<_> = self.renames.iter().map(|rename| rename.span.clone()).collect();
        let (mut listed, mut leftovers) = (BTreeSet::new(), Vec::new());
        let mut locator = Locator::new(source);
        for word in words(source).filter(|word| meeting(&syntax.comments, word).is_none()) {
            let name = &source[word.clone()];
            for row in PeerRow::starting_with(name) {
                for (rank, &list) in lists.iter().enumerate().filter(|(_, list)| row.is_in(**list))
                {
                    if let Some(message) = message(list, row, source, &word) {
                        let line = locator.locate(word.start).line;
                        listed.insert((line, rank, Reverse(name), message));
                    }
                }
            }
            if matches!(name, [b'c', b'u', b'd', b'a', b'A'..=b'Z', _, ..])
                && meeting(&renamed, &word).is_none()
                && PeerRow::find(List::PerlWhitelist, name).is_none()
                && !whitelist.iter().any(|allowed| allowed.as_bytes() == name)
            {
                leftovers.push(word.start);
            }
        }
        if writes_launch_macro {
            let kept = launch::launches(syntax).filter(|&found| Parts::of(syntax, found).is_none());
            leftovers.extend(kept.map(|launch| syntax.start(launch.open)));
            leftovers.sort_unstable();
        }

        let mut locator = Locator::new(source);
        let mut lines: Vec<_> = leftovers.iter().map(|&at| (locator.locate(at).line, at)).collect();
        lines.dedup_by_key(|(line, _)| *line);
        let listed =
            listed.into_iter().map(|(line, .., message)| Warning::Listed { line, message });
        let leftovers = (lines.into_iter())
            .map(|(line, at)| Warning::Leftover { line, text: self.renamed_line(at) });
        listed.chain(leftovers).collect()
    }

    fn renamed_line(&self, offset: usize) -> String {
        let line = lines::line_around(self.syntax.source, offset, REACH);
        let first = self.renames.partition_point(|rename| rename.span.start < line.start);
        let within = self.renames[first..].iter().take_while(|rename| rename.span.end <= line.end);
        let edits: Vec<_> = within.map(Rename::edit).collect();
        apply_within(self.syntax.source, line, &edits).to_str_lossy().into_owned()
    }
}

fn message(list: List, row: PeerRow, source: &[u8], word: &Range<usize>) -> Option<String> {
    let (name, version) = (row.key(), row.value());
    let product = if name.to_lowercase().starts_with("cudnn") { "CUDNN" } else { "CUDA" };
    Some(match list {
        List::WarnExperimental => format!("experimental ROCm HIP identifier: {name} {version}"),
        List::WarnRemoved => format!("removed CUDA identifier: {name} since {product} {version}"),
        List::WarnDeprecated => {
            format!("deprecated CUDA identifier: {name} since {product} {version}")
        }
        List::WarnRoc => format!("unsupported ROC identifier: {name}"),
        List::WarnHip => format!("unsupported HIP identifier: {name}"),
        List::WarnMiopen => format!("unsupported MIOpen identifier: {name}"),
        List::WarnHipdnn => format!("unsupported hipDNN identifier: {name}"),
        List::WarnDeviceType => format!("unsupported device data type identifier: {name}"),
        List::WarnDeviceCall
            if is_called(source, word.end) && !is_qualified(source, word.start) =>
        {
            let line = source[lines::line_around(source, word.start, REACH)].to_str_lossy();
            format!("unsupported device function \"{name}\": {line}")
        }
        _ => return None,
    })
}
