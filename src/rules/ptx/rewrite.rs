//! Puts C++ in place of an asm statement's own tokens. Its operands' expressions and its comments
//! stay where they are, since other rules may edit them.

use super::layout::Layout;
use super::statement::{Operand, Statement};
use crate::edit::Edit;
use crate::ptx::{OPERANDS, Translation};
use crate::syntax::{Kind, Syntax, runs};

/// Blocks inside more blocks than this are indented no further.
const DEEPEST: usize = 8;

pub struct Rewrite<'a> {
    syntax: &'a Syntax<'a>,
    statement: &'a Statement,
    /// The new text of each of the statement's tokens; none for those that stay. In it, `\n` asks
    /// for a new line, and each `\t` after that for one more level of indentation.
    texts: Vec<Option<String>>,
}

impl<'a> Rewrite<'a> {
    fn new(syntax: &'a Syntax<'a>, statement: &'a Statement) -> Self {
        let first = statement.tokens.start;
        let mut texts = vec![Some(String::new()); statement.tokens.len()];
        for operand in &statement.operands {
            texts[operand.constraint + 2 - first..operand.close - first].fill(None);
        }
        Self { syntax, statement, texts }
    }

    pub fn of_instructions(
        syntax: &'a Syntax<'a>,
        statement: &'a Statement,
        translation: &Translation,
    ) -> Self {
        let mut rewrite = Self::new(syntax, statement);
        match around_operands(statement, translation) {
            Some(pieces) => rewrite.interleave(&pieces),
            None => rewrite.run_lambda(translation),
        }
        rewrite
    }

    /// For a statement with operands and no instruction, which only holds back the optimiser.
    pub fn of_barrier(syntax: &'a Syntax<'a>, statement: &'a Statement) -> Self {
        let mut rewrite = Self::new(syntax, statement);
        let mut pieces: Vec<String> = (statement.operands.iter().enumerate())
            .map(|(index, operand)| {
                let role = if operand.is_output { "output" } else { "input" };
                format!("{}hipify::ptx::pin_{role}(", if index == 0 { "(" } else { "), " })
            })
            .collect();
        pieces.push("))".to_owned());
        rewrite.interleave(&pieces);
        rewrite
    }

    fn add(&mut self, token: usize, text: &str) {
        self.texts[token - self.statement.tokens.start].get_or_insert_default().push_str(text);
    }

    /// A piece goes before the first operand, and one after each.
    fn interleave(&mut self, pieces: &[String]) {
        self.add(self.statement.tokens.start, &pieces[0]);
        for (operand, piece) in self.statement.operands.iter().zip(&pieces[1..]) {
            self.guard(operand, piece.starts_with(" ="));
            self.add(operand.close, piece);
        }
    }

    /// Keeps an operand's parentheses where its expression would otherwise fall apart.
    fn guard(&mut self, operand: &Operand, is_assigned: bool) {
        let syntax = self.syntax;

        let is_loose = syntax
            .top_level(operand.constraint + 2..operand.close)
            .any(|at| syntax.is(at, b',') || (is_assigned && syntax.is_any(at, b"?=")));
        if is_loose || is_assigned && syntax.directive_of(operand.close).is_some() {
            self.add(operand.constraint + 1, "(");
            self.add(operand.close, ")");
        }
    }

    /// Each line's C++ takes the place of the string in which the line starts.
    fn run_lambda(&mut self, translation: &Translation) {
        let Self { syntax, statement, .. } = *self;
        let mentions = |word: &str| translation.steps.iter().any(|step| step.cpp.contains(word));
        let parameter =
            if mentions(&format!("{OPERANDS}[")) { format!(" {OPERANDS}") } else { String::new() };
        let alias = if mentions("ptx::") { "\n\tnamespace ptx = hipify::ptx;" } else { "" };
        self.add(
            statement.tokens.start,
            &format!("hipify::ptx::run([](hipify::ptx::reg*{parameter}) {{{alias}"),
        );

        let mut token = statement.template_tokens.start;
        let mut depth = 1;
        for step in &translation.steps {
            while syntax.end(token) <= statement.origin(step.at) {
                token += 1;
            }
            depth -= usize::from(step.cpp == "}");
            self.add(token, &format!("\n{}{}", "\t".repeat(depth.min(DEEPEST)), step.cpp));
            depth += usize::from(step.cpp == "{");
        }
        // A comment beside the last string stays inside the lambda.
        let mut last = statement.template_tokens.end;
        self.add(last, "\n}");

        let output_count =
            statement.operands.iter().take_while(|operand| operand.is_output).count();
        self.add(last, if output_count == 0 { ", hipify::ptx::outputs()" } else { "" });
        for (index, operand) in statement.operands.iter().enumerate() {
            self.add(last, ", ");
            self.add(
                operand.constraint,
                if index == 0 && operand.is_output { "hipify::ptx::outputs(" } else { "" },
            );
            self.guard(operand, false);
            self.add(operand.close, if index + 1 == output_count { ")" } else { "" });
            last = operand.close;
        }
        self.add(statement.tokens.end - 1, ")");
    }

    pub fn names_ptx(&self) -> bool {
        self.texts.iter().flatten().any(|text| text.contains("hipify::ptx"))
    }

    pub fn edits(&self) -> Vec<Edit> {
        let (syntax, tokens) = (self.syntax, &self.statement.tokens);
        let parameters = macro_parameters(syntax, tokens.start);
        let mut layout = Layout::new(syntax, tokens);
        let mut operands = self.statement.operands.iter().peekable();
        for (token, text) in tokens.clone().zip(&self.texts) {
            if let Some(text) = text {
                layout.replace(syntax.span(token), &hide_from(&parameters, text));
            } else if let Some(operand) = operands.next_if(|it| it.constraint + 2 == token) {
                layout.keep_operand(syntax.start(token)..syntax.end(operand.close - 1));
            }
        }
        layout.finish()
    }
}

/// The text around the operands, if the statement is one expression that has each once, in order.
fn around_operands(statement: &Statement, translation: &Translation) -> Option<Vec<String>> {
    let [step] = translation.steps.as_slice() else { return None };
    let expression = step.cpp.strip_suffix(';').filter(|cpp| !cpp.starts_with("ptx::reg "))?;
    let mut rest = &*expression.replace("ptx::", "hipify::ptx::");
    let mut pieces = Vec::new();
    for (index, (operand, &is_written)) in
        statement.operands.iter().zip(&translation.written).enumerate()
    {
        let (before, after) = rest.split_once(&format!("{OPERANDS}[{index}]"))?;
        if is_written != operand.is_output {
            return None;
        }
        pieces.push(before.to_owned());
        rest = after;
    }
    pieces.push(rest.to_owned());
    pieces.iter().all(|piece| !piece.contains(OPERANDS)).then_some(pieces)
}

fn macro_parameters<'a>(syntax: &'a Syntax, token: usize) -> Vec<&'a [u8]> {
    /// What C++ compilers are asked to support.
    const MOST_PARAMETERS: usize = 256;
    let head = syntax
        .directive_of(token)
        .map_or(0..0, |define| define.tokens.start + 1..syntax.macro_body(define).start);
    head.take(2 * MOST_PARAMETERS)
        .filter(|&at| syntax.kind(at) == Kind::Name)
        .map(|at| syntax.text(at))
        .collect()
}

/// Spells a name of ours that is also a macro's parameter as `r##eg`, which is not replaced.
fn hide_from(parameters: &[&[u8]], text: &str) -> String {
    let is_parameter = |name: &str| parameters.contains(&name.as_bytes());
    let (mut hidden, mut copied) = (String::new(), 0);
    let searched = if parameters.is_empty() { "" } else { text };
    for word in runs::words(searched.as_bytes()).filter(|it| is_parameter(&text[it.clone()])) {
        let is_safe = |&cut: &usize| {
            !is_parameter(&text[word.start..cut]) && !is_parameter(&text[cut..word.end])
        };
        if let Some(cut) = (word.start + 1..word.end).find(is_safe) {
            hidden.extend([&text[copied..cut], "##"]);
            copied = cut;
        }
    }
    hidden + &text[copied..]
}
