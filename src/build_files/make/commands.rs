//! Adds to a Makefile's compiler commands what HIP needs and nvcc did not.

use bstr::ByteSlice;

use super::lexer::{Kind, Statement};
use super::toolkit::PLATFORM_FLAG;
use super::variables::{
    ANY_SOURCE, ARCHITECTURE, C_SOURCE, C_STANDARD, CUDA_LIBRARY, CXX_SOURCE, CXX_STANDARD,
    GPU_SOURCE, Holds, LANGUAGE, MOVABLE, NO_LINK, NVCC, OBJECT, PLATFORM, RELOCATABLE, SOURCE,
    TOOLKIT,
};
use super::words::{references, sole_reference};
use super::{Make, commands_of};
use crate::build_files::draft::{Draft, Span};
use crate::build_files::flags::Word;
use crate::build_files::paths::{mentions, program};
use crate::catalog::Rule;

const OBJECTS: &str = "%.o %.a %.so";

/// What a rule's `$<` and `$^` may hold.
#[derive(Clone, Copy, Default)]
struct Prerequisites {
    first: Holds,
    all: Holds,
}

struct Command<'a> {
    program: &'a Span,
    arguments: Vec<(&'a Span, Holds)>,
    /// All that the program and the arguments may hold.
    holds: Holds,
}

pub fn complete(draft: &mut Draft, statements: &[Statement], make: &mut Make) {
    let (source, variables) = (draft.source, make.variables);
    let words = statements.iter().flat_map(|statement| &statement.words.own);
    let in_file = words.fold(0, |holds, word| holds | variables.word(word));
    let is_relocatable = is_relocatable(source, statements, make);
    let own_gpus = statements.iter().find_map(|statement| match &statement.kind {
        Kind::Assignment { name } => {
            source[name.clone()].to_str().ok().filter(|name| variables.holds_gpus(name.as_bytes()))
        }
        _ => None,
    });
    let mut prerequisites = Prerequisites::default();
    let (mut runs_nvcc, mut nvcc_links, mut host_links) = (false, false, false);
    let mut fixed_compiles = Vec::new();
    for statement in statements {
        let words = &statement.words.own;
        if matches!(statement.kind, Kind::Rule) {
            let holds = words.iter().take_while(|word| source[word.span.start] != b'|');
            let mut holds = holds.map(|word| variables.word(word) & (ANY_SOURCE | OBJECT));
            let by_suffix =
                || Some(variables.word(&source_suffix(source, statement)?) & ANY_SOURCE);
            let first = holds.next().or_else(by_suffix).unwrap_or_default();
            prerequisites =
                Prerequisites { first, all: holds.fold(first, |all, holds| all | holds) };
        }
        for words in commands_of(source, words).filter(|_| matches!(statement.kind, Kind::Recipe)) {
            let Some((at, compiler)) = variables.compiler(words) else { continue };
            let mut command = Command::new(source, &words[at..], prerequisites, make);
            let listed = statement.words.shells.iter().flatten().map(|word| variables.word(word));
            command.holds |= listed.fold(0, |holds, listed| holds | listed) & ANY_SOURCE;
            let gpu_flag = |make: &mut Make| {
                own_gpus.map_or_else(
                    || make.gpu_flag(command.program),
                    |name| format!("--offload-arch=$({name})"),
                )
            };
            if compiler & NVCC == 0 {
                if is_relocatable && command.links_cuda_objects(source, prerequisites) {
                    let linker = format!("hipcc -fgpu-rdc {}", gpu_flag(make));
                    draft.replace(command.program.clone(), linker);
                    command.check_archives(draft);
                    command.choose_languages(draft);
                } else if in_file & (NVCC | CUDA_LIBRARY) != 0 {
                    command.name_platform(draft, make);
                    host_links |= command.holds & (NO_LINK | OBJECT) == OBJECT;
                }
                continue;
            }
            runs_nvcc = true;
            nvcc_links |= command.holds & (NO_LINK | OBJECT) == OBJECT;
            if command.holds & (NO_LINK | MOVABLE | SOURCE) == NO_LINK | SOURCE {
                fixed_compiles.push(command.program.end);
            }
            if command.lacks_gpus(source, make) {
                draft.insert(command.program.end, format!(" {}", gpu_flag(make)));
            }
            if is_relocatable
                && command.holds & (RELOCATABLE | NO_LINK) == 0
                && command.holds & OBJECT != 0
            {
                draft.insert(command.program.end, " -fgpu-rdc");
            }
            command.choose_languages(draft);
        }
    }
    // The host's linker makes a position-independent program, and AMD's clang no such code unasked.
    fixed_compiles.into_iter().filter(|_| host_links).for_each(|end| draft.insert(end, " -fPIE"));
    if nvcc_links && !source.contains_str("-ffat-lto-objects") {
        // hipcc's linker passes over an object that holds only gcc's intermediate code.
        let words = statements.iter().flat_map(|statement| &statement.words.own);
        for word in words.filter(|word| source[word.span.clone()].starts_with(b"-flto")) {
            draft.insert(word.span.end, " -ffat-lto-objects");
        }
    }
    make.needs_built_in_language = in_file & OBJECT != 0 && leaves_cxx_to_make(source, make);
    if !runs_nvcc && own_gpus.is_none() && in_file & ARCHITECTURE == 0 {
        name_gpus_with_compiler(draft, statements, make);
    }
}

/// The `.cc` of a suffix rule such as `.cc.o:`, which stands for its prerequisite.
fn source_suffix(source: &[u8], rule: &Statement) -> Option<Word> {
    let target = source[rule.span.clone()].split_once_str(":")?.0.trim_ascii_end();
    let suffix = target.strip_suffix(b".o").filter(|it| it.rfind_byte(b'.') == Some(0))?;
    Some(Word { span: rule.span.start..rule.span.start + suffix.len(), is_last: true })
}

/// nvcc is the C++ compiler, and the file has no rule or language of its own for C++ sources.
fn leaves_cxx_to_make(source: &[u8], make: &Make) -> bool {
    let holds = |name: &str| make.variables.variable(name.as_bytes());
    holds("CXX") & NVCC != 0
        && (holds("CXX") | holds("CXXFLAGS") | holds("CPPFLAGS")) & LANGUAGE == 0
        && !["COMPILE.c", ".cpp.o:", "%.o: %.cpp"].iter().any(|it| source.contains_str(it))
}

/// Some object has device code that is linked only with the program.
fn is_relocatable(source: &[u8], statements: &[Statement], make: &Make) -> bool {
    let commands =
        statements.iter().flat_map(|statement| commands_of(source, &statement.words.own));
    let mut words = commands.filter(|words| make.variables.compiler(words).is_some()).flatten();
    words.any(|word| make.variables.word(word) & RELOCATABLE != 0)
}

/// The commands are in another file, or are Make's built-in ones.
fn name_gpus_with_compiler(draft: &mut Draft, statements: &[Statement], make: &mut Make) {
    for statement in statements.iter().filter(|it| matches!(it.kind, Kind::Assignment { .. })) {
        let is_nvcc = |word: &&Word| program(draft.text(&word.span)) == b"nvcc";
        let is_called = |word: &&Word| !draft.source[word.span.end..].starts_with(b")");
        if let Some(word) = statement.words.own.first().filter(is_nvcc).filter(is_called) {
            draft.insert(word.span.end, format!(" {}", make.gpu_flag(&word.span)));
        }
    }
}

impl<'a> Command<'a> {
    fn new(source: &[u8], words: &'a [Word], prerequisites: Prerequisites, make: &Make) -> Self {
        let arguments: Vec<_> = (words.windows(2))
            .map(|pair| {
                let [before, text] = [&pair[0], &pair[1]].map(|word| &source[word.span.clone()]);
                let holds = match text {
                    _ if before == b"-o" => 0,
                    b"$<" | b"$(<)" => prerequisites.first,
                    b"$^" | b"$+" | b"$?" | b"$(^)" => prerequisites.all,
                    _ => make.variables.word(&pair[1]),
                };
                (&pair[1].span, holds)
            })
            .collect();
        let holds =
            arguments.iter().fold(make.variables.word(&words[0]), |all, (_, holds)| all | holds);
        Self { program: &words[0].span, arguments, holds }
    }

    /// The file does not say what the program is.
    fn is_defined_elsewhere(&self, source: &[u8], make: &Make) -> bool {
        sole_reference(&source[self.program.clone()])
            .is_some_and(|name| !make.variables.is_assigned(name))
    }

    /// An MPI wrapper adds libraries of its own, so hipcc cannot stand in for it.
    /// A library among the prerequisites counts as an object, since `-l` may name it.
    fn links_cuda_objects(&self, source: &[u8], prerequisites: Prerequisites) -> bool {
        (self.holds | prerequisites.all & OBJECT) & (NO_LINK | OBJECT | CUDA_LIBRARY)
            == OBJECT | CUDA_LIBRARY
            && !mentions(&source[self.program.clone()], &["mpi"])
    }

    /// hipcc passes over the device code in an archive while it also compiles a host source.
    fn check_archives(&self, draft: &mut Draft) {
        let has_archive = self.holds & OBJECT == 0
            || self.arguments.iter().any(|(span, _)| draft.text(span).ends_with(b".a"));
        let host = self.arguments.iter().find(|(_, holds)| holds & (CXX_SOURCE | C_SOURCE) != 0);
        if let Some(&(span, _)) = host.filter(|_| has_archive) {
            draft.report(Rule::SourceInDeviceLink, span.clone());
        }
    }

    fn lacks_gpus(&self, source: &[u8], make: &Make) -> bool {
        let mut variables =
            self.arguments.iter().flat_map(|(span, _)| references(&source[(*span).clone()]));
        let may_get_them = self.is_defined_elsewhere(source, make)
            && (make.has_includes
                || variables.any(|(name, _)| {
                    !make.variables.is_assigned(name) && name.contains_str("FLAGS")
                }));
        let only_asks = self
            .arguments
            .iter()
            .any(|(span, _)| matches!(&source[(*span).clone()], b"--version" | b"-V"));
        self.holds & ARCHITECTURE == 0 && !may_get_them && !only_asks
    }

    /// The toolkit's headers may be on the host compiler's own path.
    fn name_platform(&self, draft: &mut Draft, make: &Make) {
        let is_unknown = make.has_includes && self.is_defined_elsewhere(draft.source, make);
        let compiles = self.holds & (NO_LINK | SOURCE | C_SOURCE) != 0;
        let shows_toolkit = self.holds & TOOLKIT != 0 && self.holds & NO_LINK != 0;
        if compiles && self.holds & PLATFORM == 0 && !shows_toolkit && !is_unknown {
            draft.insert(self.program.end, format!(" {PLATFORM_FLAG}"));
        }
    }

    fn choose_languages(&self, draft: &mut Draft) {
        if self.holds & LANGUAGE != 0 {
            return;
        }
        // nvcc keeps a C++ standard from the C compiler, and hipcc does not.
        let standards = self.holds & (C_SOURCE | SOURCE | CXX_STANDARD | C_STANDARD);
        if standards == C_SOURCE | CXX_STANDARD
            && let Some((last, _)) =
                self.arguments.iter().rfind(|(_, holds)| holds & CXX_STANDARD != 0)
        {
            draft.insert(last.end, " -std=gnu17");
        }
        // A function may make anything of its argument.
        let is_whole = |(span, holds): &(&Span, Holds)| {
            holds & (ANY_SOURCE | OBJECT) == 0 || !draft.source[span.end..].starts_with(b")")
        };
        let has_host_source = self.arguments.iter().any(|(_, holds)| holds & CXX_SOURCE != 0);
        if has_host_source && self.arguments.iter().all(is_whole) {
            return self.name_each_language(draft);
        }
        // hipcc reads every file after a source as one.
        let last_source =
            self.arguments.iter().rposition(|(_, holds)| holds & (SOURCE | C_SOURCE) != 0);
        let Some(at) = last_source.filter(|_| self.holds & NO_LINK == 0) else { return };
        let (span, holds) = self.arguments[at];
        // What a function makes of its argument is not known.
        if draft.source[span.end..].starts_with(b")") {
            return;
        }
        let has_object_amid = self.arguments[..at]
            .iter()
            .skip_while(|(_, it)| it & (SOURCE | C_SOURCE) == 0)
            .any(|(_, it)| it & OBJECT != 0);
        if holds & OBJECT != 0 && !has_object_amid {
            let files = draft.text(span).as_bstr();
            draft.insert(span.start, format!("$(filter-out {OBJECTS},"));
            draft.insert(span.end, format!(") -x none $(filter {OBJECTS},{files})"));
        } else if has_object_amid {
            draft.report(Rule::ObjectAfterSource, span.clone());
        } else if self.arguments[at + 1..].iter().any(|(_, holds)| holds & OBJECT != 0) {
            draft.insert(span.end, " -x none");
        }
    }

    /// nvcc gives a C++ file to the host compiler, and hipcc would compile it as HIP.
    fn name_each_language(&self, draft: &mut Draft) {
        const LANGUAGES: [(Holds, &str, &str); 4] = [
            (GPU_SOURCE, "hip", "%.cu %.hip"),
            (CXX_SOURCE, "c++", "%.cpp %.cc %.cxx %.C"),
            (C_SOURCE, "c", "%.c"),
            (OBJECT, "none", OBJECTS),
        ];
        if self.holds & PLATFORM == 0 {
            draft.insert(self.program.end, format!(" {PLATFORM_FLAG}"));
        }
        let mut current = "none";
        for &(span, holds) in &self.arguments {
            let files = draft.text(span).as_bstr();
            match Vec::from_iter(LANGUAGES.iter().filter(|(kind, ..)| holds & kind != 0))[..] {
                [] => {}
                [&(_, language, _)] if language == current => {}
                [&(_, language, _)] => {
                    draft.insert(span.start, format!("-x {language} "));
                    current = language;
                }
                ref several => {
                    let parts = several.iter().map(|(_, language, names)| {
                        format!("-x {language} $(filter {names},{files})")
                    });
                    draft.replace(span.clone(), Vec::from_iter(parts).join(" "));
                    current = several[several.len() - 1].1;
                }
            }
        }
    }
}
