//! Keeps a generator's state in device or shared memory, where clang allows no constructor.

use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::{Keyword, Node, NodeKind};
use crate::table::{Role, SIGNS};

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.uses_library("curand") {
        return;
    }
    let marks = context.names_with(Role::SharedMemory).chain(context.names_with(Role::Device));
    let marks = marks.filter(|&at| context.is_cuda(at) && context.is_ported(at));
    for declaration in marks.filter_map(|at| context.syntax.node_at(at).parent()) {
        if declaration.is(NodeKind::Declaration) && !declaration.has_keyword(Keyword::Extern) {
            make_bare(context, declaration, fixes);
        }
    }
}

/// `State name[N]` becomes `hipify::bare<State[N]> name`.
fn make_bare<'a>(context: &Context<'a>, declaration: Node<'a>, fixes: &mut Fixes) -> Option<()> {
    let (written, declarator) = (declaration.type_specifier()?, declaration.declarators().next()?);
    let is_state = |name: &[u8]| name.starts_with(SIGNS.nvidia.generator_state.as_bytes());
    let path = declarator.declared_path()?;
    let is_plain = declaration.declarators().count() == 1
        && declarator.children().all(|part| part == path || part.is(NodeKind::Bound));
    if !is_plain || !context.named_type(written).toolkit_name().is_some_and(is_state) {
        return None;
    }
    let (start, end) = (written.span().start, declarator.span().end);
    let between = &context.syntax.source[written.span().end..path.span().end];
    (fixes.at(start).need_helper("bare")).replace(written.span().end..path.span().end, "").wrap(
        Layer::Outer,
        start..end,
        "hipify::bare<",
        [b">", between].concat(),
    );
    Some(())
}
