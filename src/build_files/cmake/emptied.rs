//! Removes the commands that a port has left with nothing to do.

use bstr::ByteSlice;

use super::Command;
use crate::build_files::draft::Draft;

/// One that the file had from the start is its author's, and stays.
pub fn remove(draft: &mut Draft, commands: &[Command], original: &[u8]) {
    let source = draft.source;
    for (index, command) in commands.iter().enumerate() {
        let end = match commands
            .get(index + 1)
            .filter(|next| command.name == "if" && next.name == "endif")
        {
            Some(next) if source[command.span.end..next.span.start].trim_ascii().is_empty() => {
                next.span.end
            }
            _ if is_idle(source, command) => command.span.end,
            _ => continue,
        };
        if !original.contains_str(&source[command.span.start..end]) {
            draft.erase(command.span.start..end);
        }
    }
}

fn is_idle(source: &[u8], command: &Command) -> bool {
    let texts = || command.arguments.iter().map(|argument| argument.text(source).trim_ascii());
    let is_nothing = |text: &[u8]| {
        matches!(text, b"" | b"PRIVATE" | b"PUBLIC" | b"INTERFACE")
            || (text.starts_with(b"$<$<") && text.ends_with(b">:>"))
    };
    let kept = match (command.name.as_str(), command.text(source, 0)) {
        ("add_compile_options" | "add_link_options" | "add_definitions" | "link_libraries", _) => 0,
        ("target_compile_options" | "target_link_options" | "target_link_libraries", _) => 1,
        ("list" | "string", b"APPEND" | b"PREPEND") => 2,
        ("set_target_properties", _) => return texts().next_back() == Some(b"PROPERTIES"),
        ("set", name) => return texts().skip(1).eq([&[b"${", name, b"}"].concat()[..]]),
        _ => return false,
    };
    texts().skip(kept).all(is_nothing)
}
