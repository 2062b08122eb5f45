//! A whole program: its helpers, its parameters, its functions and its loop over the cases.

use std::collections::BTreeMap;

use grundy_core::{Error, Result, Side};
use grundy_lang::ir::{Function, Kind, Line, Type};
use itertools::Itertools;

use super::job::{Entry, Job, Method, Output};
use super::lowering::Lowering;
use super::names::Names;
use super::reader::Reader;
use super::size::{self, LONGEST, Size, Sizer};
use super::syntax::Lines;
use super::tables::FAR;
use super::writer::Writer;
use super::{Language, helpers};

/// A table is slower in 128 bits, so it has them only if 64 would not do for numbers of so many digits.
const USUAL_DIGITS: i32 = 9;

struct Program<'a> {
    job: &'a Job<'a>,
    lowering: Lowering<'a>,
    functions: Vec<Function>,
    /// For each function, why it cannot be written.
    failures: Vec<Option<Error>>,
}

impl Language {
    /// A program that reads a judge's input and writes its output.
    pub fn program(self, job: &Job) -> Result<String> {
        let lowering = Lowering(job);
        let (functions, failures) = lowering.functions().into_iter().unzip();
        let program = Program { job, lowering, functions, failures };
        let ([narrow, wide], has_recursed) =
            size::digits(&program.functions, |sizer| program.follow(sizer));
        let is_wide = wide > narrow && (job.method != Method::Table || narrow < Some(USUAL_DIGITS));
        let write = |helpers: &[&str]| {
            let names = Names::new(&program.functions, &job.program.params, helpers);
            program.write(Writer::new(self, names, is_wide, true))
        };
        // The first pass finds the helpers, whose own variables the parameters must keep clear of.
        let (writer, blocks) = write(&helpers::needed(write(&[])?.0.helpers, self))?;
        let range = program.range(if is_wide { wide } else { narrow }, has_recursed);
        let range = (self != Self::Python).then_some(&range);
        let comment = job.remarks.iter().chain(range).map(|line| self.comment(line)).join("\n");
        let ([imports, blocks], int) = (writer.with_helpers(blocks), self.integer(is_wide));
        let start =
            if writer.helpers.contains("run_deep") { "run_deep(solve_)" } else { "solve_()" };
        let [before, opening, closing] = self.pick([
            [
                String::new(),
                format!("namespace game {{\n\ntypedef {int} Int;"),
                format!("}}\n\nint main() {{\n    game::{};\n}}", start.replace("(s", "(game::s")),
            ],
            [String::new(), String::new(), start.into()],
            [
                "#![allow(unused, non_snake_case, non_upper_case_globals)]".into(),
                format!("type Int = {int};"),
                format!("fn main() {{\n    {start};\n}}"),
            ],
        ]);
        let tables = (2 * job.program.games.len()).to_string();
        let blocks = blocks.iter().map(|block| helpers::with_word(block, "TABLES", &tables));
        let all = [comment, before]
            .into_iter()
            .chain(imports)
            .chain([opening])
            .chain(blocks)
            .chain([closing]);
        Ok(all.filter(|block| !block.is_empty()).join(self.gap()) + "\n")
    }
}

impl Program<'_> {
    /// The function that gives the entry of a component that is read.
    fn root(&self) -> usize {
        match (self.job.method, &self.job.program.start) {
            (Method::Formula(None), _) => self.job.program.defs.len() - 1,
            (_, Some(_)) => self.functions.len() - 1,
            _ => self.lowering.entry_of(0),
        }
    }

    /// The game that a function is the table of.
    fn game_of(&self, function: usize) -> Option<usize> {
        function
            .checked_sub(self.lowering.entry_of(0))
            .filter(|&game| game < self.job.program.games.len())
    }

    fn follow(&self, sizer: &mut Sizer) {
        let (Job { program, round, parameters, entry, method, .. }, input) =
            (self.job, sizer.input);
        for (index, param) in program.params.iter().enumerate() {
            let size = sizer.of(&param.body);
            let is_read = round.parameters().iter().any(|&read| parameters[read] == index);
            sizer.params.push(if is_read { input } else { size });
        }
        let size = sizer.call(self.root(), vec![input; self.job.form.args.len()]);
        sizer.meet(Size(size.0 * if *entry == Entry::Number { LONGEST } else { 2.0 }, 0.0));
        for game in program.games.iter().filter(|_| *method == Method::Table) {
            sizer.slots.clear();
            for line in &game.lines {
                match line {
                    Line::Let(slot, value) => {
                        let size = sizer.of(value);
                        sizer.slots.insert(*slot, size);
                    }
                    Line::Wins(test) => _ = sizer.of(test),
                    Line::Move(rule) => {
                        let Ok(lowered) = self.lowering.rule(game, rule) else { continue };
                        sizer.each(&lowered.clauses);
                        sizer.of(&lowered.entry);
                    }
                }
            }
            let points = game.rules().flat_map(|rule| &rule.gain).chain(&game.ends_with);
            let most = points.fold(0.0, |most, points| sizer.of(points).0.max(most));
            sizer
                .meet(Size(LONGEST * if *entry == Entry::Number { FAR as f64 } else { most }, 0.0));
        }
    }

    fn range(&self, digits: Option<i32>, has_recursed: bool) -> String {
        let Some(digits) = digits else { return "The code may overflow.".into() };
        let (job, is_table) = (self.job, self.job.method == Method::Table);
        let has_lists = job.entry == Entry::Number
            || job
                .program
                .exprs()
                .any(|it| matches!(it.kind, Kind::Local(_) | Kind::Param(_)) && it.ty.depth > 0);
        let numbers = [
            Some("of the input"),
            is_table.then_some("of the positions that play reaches"),
            has_recursed.then_some("that recursive functions take and give"),
        ];
        let lists = has_lists.then(|| format!(", and no list is longer than 10^{}", digits.min(6)));
        let moves =
            (is_table && job.entry == Entry::Score).then_some(", and no game has over 10^6 moves");
        let numbers = numbers.into_iter().flatten().join(" and those ");
        format!(
            "The code does not overflow while the numbers {numbers} are at most 10^{digits}{}{}.",
            lists.unwrap_or_default(),
            moves.unwrap_or_default()
        )
    }

    /// The blocks of the code, but for the helpers.
    fn write(&self, mut writer: Writer) -> Result<(Writer, Vec<String>)> {
        let (job, language) = (self.job, writer.language);
        writer.defs.insert(self.root());
        writer.params.extend(job.round.parameters().iter().map(|&read| job.parameters[read]));
        let (mut functions, mut params) = (BTreeMap::new(), BTreeMap::new());
        loop {
            if let Some(&index) = writer.defs.iter().find(|it| !functions.contains_key(*it)) {
                self.failures[index].clone().map_or(Ok(()), Err)?;
                let lines = match self.game_of(index) {
                    Some(game) => {
                        writer.table_function(&self.lowering, game, &self.functions[index])
                    }
                    None => writer.function(index, &self.functions[index], index == self.root()),
                };
                functions.insert(index, lines?);
            } else if let Some(&index) = writer.params.iter().find(|it| !params.contains_key(*it)) {
                let param = &job.program.params[index];
                writer.enter(param, false, |_| true);
                params.insert(index, writer.owned(&param.body)?);
            } else {
                break;
            }
        }
        let declared = params
            .keys()
            .map(|&index| writer.declare_parameter(index, job.program.params[index].body.ty))
            .join("\n");
        let heads = functions.values().map(|lines: &Lines| lines[0].replace(" {", ";"));
        let heads = if language == Language::Cpp && functions.len() > 1 {
            heads.collect_vec().join("\n")
        } else {
            String::new()
        };
        let solve = self.solve(&mut writer, &params)?;
        let recurses = |(&index, _): (&usize, _)| {
            self.game_of(index).is_some() || self.functions[index].body.walk().any(|it| matches!(it.kind, Kind::Call(other, _) if other >= index && other < job.program.defs.len()))
        };
        if functions.iter().any(recurses) {
            writer.helper("run_deep");
        }
        let functions = functions.into_values().chain([solve]).map(|lines| lines.join("\n"));
        Ok((
            writer,
            [declared, heads].into_iter().filter(|it| !it.is_empty()).chain(functions).collect(),
        ))
    }

    /// The function that reads and answers, given the defaults of the parameters that are needed.
    fn solve(&self, writer: &mut Writer, defaults: &BTreeMap<usize, String>) -> Result<Lines> {
        let (job, language) = (self.job, writer.language);
        let read = job.round.parameters().iter().map(|&read| job.parameters[read]).collect_vec();
        let mut set = |wanted: &dyn Fn(usize) -> bool| {
            let some = defaults.iter().filter(|(index, _)| wanted(**index));
            some.flat_map(|(&index, value)| {
                writer.set_parameter(index, job.program.params[index].body.ty, value, false)
            })
            .collect_vec()
        };
        let (constants, derived) = (
            set(&|index| !job.open.contains(&index)),
            set(&|index| job.open.contains(&index) && !read.contains(&index)),
        );
        let answer = [derived, self.answer(writer)].concat();
        let rounds = Reader::new(job, writer, &answer).rounds()?;
        let global = defaults.keys().map(|&index| &writer.names.params[index]).join(", ");
        let global = (language == Language::Python && !global.is_empty())
            .then(|| format!("global {global}"));
        let finish =
            (language == Language::Rust).then(|| format!("{}();", writer.helper("finish")));
        let body = global.into_iter().chain(constants).chain(rounds).chain(finish).collect();
        Ok(language.function("solve_", &[], None, body))
    }

    /// Statements that write the answer to a case.
    fn answer(&self, writer: &mut Writer) -> Lines {
        let (job, language) = (self.job, writer.language);
        let is_lone =
            !matches!(job.entry, Entry::Grundy { .. } | Entry::Number) || job.form.args.is_empty();
        let arg = |(at, &ty): (usize, &Type)| {
            let borrow = if language == Language::Rust && ty.depth > 0 { "&" } else { "" };
            format!(
                "{borrow}{}[{}]",
                Reader::column(at),
                if is_lone { "0" } else { language.pick(["i_", "i_", "i_ as usize"]) }
            )
        };
        let mover = (self.game_of(self.root()).is_some() && self.lowering.has_mover())
            .then(|| (job.first as u8).to_string());
        let args =
            self.functions[self.root()].args.iter().enumerate().map(arg).chain(mover).join(", ");
        let call = format!("{}({args})", writer.names.defs[self.root()]);
        let (assign, [and, or]) = (
            |text: &str| language.statement(text.into()),
            language.pick([["&&", "||"], ["and", "or"], ["&&", "||"]]),
        );
        let mut lines = vec![language.variable(
            "total_",
            if job.entry == Entry::Losing { Type::BOOL } else { Type::INT },
            &call,
        )];
        let wins = match job.entry {
            Entry::Losing => language.pick(["!total_", "not total_", "!total_"]).into(),
            Entry::Outcome { .. } | Entry::Score => "total_ > 0".into(),
            Entry::Number => {
                format!("total_ {} 0", if job.first == Side::Left { '>' } else { '<' })
            }
            Entry::Grundy { is_reversed: true } => {
                format!("(union_ > 1 {and} total_ != 0) {or} (union_ <= 1 {and} total_ == 0)")
            }
            Entry::Grundy { .. } if job.program.can_win_at_once() => {
                format!("union_ < 0 {or} total_ != 0")
            }
            Entry::Grundy { .. } => "total_ != 0".into(),
        };
        if let Entry::Grundy { .. } | Entry::Number = job.entry {
            let names = ["total_", "union_"].into_iter().take(
                1 + usize::from(wins.contains("union_") && matches!(job.output, Output::Winner(_))),
            );
            let marks = [if job.entry == Entry::Number { '+' } else { '^' }, '|'];
            let adds = names
                .clone()
                .zip(marks)
                .map(|(name, mark)| assign(&format!("{name} {mark}= entry_")));
            let each =
                [language.variable("entry_", Type::INT, &call)].into_iter().chain(adds).collect();
            let count = format!(
                "{}({}{})",
                writer.helper("len"),
                language.pick(["", "", "&"]),
                Reader::column(0)
            );
            lines = names.map(|name| language.variable(name, Type::INT, "0")).collect();
            lines.extend(if is_lone { each } else { language.times("i_", &count, each) });
        }
        let Output::Winner(words) = job.output else {
            lines.push(assign(&format!("{}(total_)", writer.helper("write_number"))));
            return lines;
        };
        let [first, second, draw] = words.each_ref().map(|word| language.string(word));
        let choose = |test: &str, yes: &str, no: &str| {
            language.pick([
                format!("{test} ? {yes} : {no}"),
                format!("{yes} if {test} else {no}"),
                format!("if {test} {{ {yes} }} else {{ {no} }}"),
            ])
        };
        let may_draw = job.entry == Entry::Score || grundy_core::Endings::can_draw(job.program);
        let others = if may_draw { choose("total_ < 0", &second, &draw) } else { second };
        lines.push(assign(&format!(
            "{}({})",
            writer.helper("write_word"),
            choose(&wins, &first, &others)
        )));
        lines
    }
}

impl Writer {
    fn declare_parameter(&mut self, index: usize, ty: Type) -> String {
        let (own, name) = (self.ty(ty), &self.names.params[index]);
        let held = if ty.depth > 0 {
            format!("&'static [{}]", self.language.ty(ty.entry()))
        } else {
            own.clone()
        };
        self.helpers.insert("Cell");
        self.language.pick([
            format!("{own} {name};"),
            format!("{name} = None"),
            format!("thread_local!(static {name}: Cell<{held}> = Cell::default());"),
        ])
    }

    /// Gives a parameter a value. One that `is_read` makes any tables out of date.
    pub(super) fn set_parameter(
        &mut self,
        index: usize,
        ty: Type,
        value: &str,
        is_read: bool,
    ) -> Lines {
        let (language, name) = (self.language, &self.names.params[index]);
        let kept = if ty.depth > 0 { format!("Vec::leak({value})") } else { value.into() };
        let set = language.pick([
            format!("{name} = {value};"),
            format!("{name} = {value}"),
            format!("{name}.set({kept});"),
        ]);
        let forgets = is_read && self.helpers.contains("remember");
        [set]
            .into_iter()
            .chain(forgets.then(|| language.statement(format!("{}()", self.helper("forget")))))
            .collect()
    }
}
