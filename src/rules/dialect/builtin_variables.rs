//! Hides a project's own `extern` declaration of `threadIdx` and its like, since HIP's has another type.

use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::{Keyword, Node, lines};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let (syntax, newline) = (context.syntax, context.newline());
    let declared = context.hits_with(Role::DeviceMarker).map(|hit| hit.at).filter(|&at| {
        syntax.is(at + 1, b';')
            && context.is_declared_at(at)
            && context.is_cuda(at)
            && context.can_build(at)
    });
    for declaration in declared.filter_map(|at| syntax.declaration_at(at)).filter_map(Node::parent)
    {
        let start = declaration.span().start;
        let end = syntax.end(declaration.tokens().end - 1)
            + usize::from(!declaration.text().ends_with(b";"));
        let line = lines::line_start(syntax.source, start)..lines::next_line(syntax.source, end);
        let rest = syntax.source[end..line.end].trim_ascii();
        if declaration.has_keyword(Keyword::Extern)
            && declaration.parent() == Some(syntax.root())
            && syntax.source[line.start..start].trim_ascii().is_empty()
            && (rest.is_empty() || rest.starts_with(b"//"))
        {
            let (open, close) = (format!("#ifndef __HIPCC__{newline}"), format!("{newline}#endif"));
            fixes.at(start).wrap(Layer::Outer, start..end, open, close);
        }
    }
}
