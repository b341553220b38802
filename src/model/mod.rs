//! What a file means as CUDA: which code builds where, what each name and macro stands for, and the
//! type of each expression.
//!
//! A [`Unit`] is what one file says by itself. A [`Context`] adds what its headers say, and is all
//! that a rule sees. It works out an answer when it is first asked, so most code is never parsed.

mod branches;
mod cache;
mod calls;
mod carriers;
mod constants;
mod context;
mod control;
mod conversions;
mod declared;
mod defaults;
mod embedded;
mod expander;
mod expansion;
mod exports;
mod expression;
mod facts;
mod focus;
mod instances;
mod language;
mod layer;
mod layer_gaps;
mod layer_pairs;
mod macros;
mod name_set;
mod number;
mod prefilter;
mod runtime;
mod shelf;
mod space;
mod stand_in;
mod status;
mod symbols;
mod toolkit;
mod types;
mod unit;
mod user_decls;
mod uses;

pub use branches::{Branch, Reach};
pub use constants::Constness;
pub use context::{Context, Included, NoHeaders};
pub use control::Control;
pub use expansion::{Expansion, Invocation, Origin, Placed};
pub use facts::{Facts, Include, MacroFix};
pub use instances::Instance;
pub use language::Language;
pub use layer::{Switch, find_in_reach, layer_of, switch_in};
pub use layer_gaps::lost_headers;
pub use name_set::NameSet;
pub use number::{Number, Rank};
pub use prefilter::{apparent_includes, may_hold_cuda, may_hold_hip};
pub use shelf::{Parse, Shelf};
pub use space::{Qualifiers, Space};
pub use toolkit::is_toolkit;
pub use types::Type;
pub use unit::{Hit, Unit};
pub use user_decls::UserDecl;
pub use uses::Use;
