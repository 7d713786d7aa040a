//! Seeded property tests of the type system and the evaluator.

use planground::address::Subject;
use planground::base::{Diagnostic, Diagnostics, Files, Phase, Sources, Span, Str};
use planground::eval::{Evaluator, Scope};
use planground::functions::Host;
use planground::syntax::parse_expression;
use planground::value::{Data, Marks, Number, Type, Value, convert, unify};

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.below(options.len())]
    }

    fn keys(&mut self) -> Vec<Str> {
        ["a", "b", "c"].into_iter().filter(|_| self.below(2) == 0).map(Str::from).collect()
    }

    fn ty(&mut self, depth: usize) -> Type {
        match self.below(if depth == 0 { 4 } else { 9 }) {
            0 => Type::Bool,
            1 => Type::Number,
            2 | 3 => Type::String,
            4 => Type::list(self.ty(depth - 1)),
            5 => Type::set(self.ty(depth - 1)),
            6 => Type::map(self.ty(depth - 1)),
            7 => Type::Tuple((0..self.below(3)).map(|_| self.ty(depth - 1)).collect::<Vec<_>>().into()),
            _ => Type::object(self.keys().into_iter().map(|key| (key, self.ty(depth - 1))).collect()),
        }
    }

    fn value(&mut self, ty: &Type) -> Value {
        match ty {
            Type::Dynamic => Value::null(Type::Dynamic),
            Type::Bool => Value::bool(self.below(2) == 0),
            Type::Number => Value::number(Number::parse(self.pick(&["0", "1", "2", "-3", "0.5", "1e30"])).unwrap()),
            Type::String => Value::string(self.pick(&["", "a", "b", "a-b", "1", "true", "\u{301}"])),
            Type::List(each) => Value::list((**each).clone(), (0..self.below(4)).map(|_| self.value(each)).collect()),
            Type::Set(each) => Value::set((**each).clone(), (0..self.below(4)).map(|_| self.value(each)).collect()),
            Type::Map(each) => {
                Value::map((**each).clone(), self.keys().into_iter().map(|key| (key, self.value(each))).collect())
            }
            Type::Tuple(types) => Value::tuple(types.iter().map(|ty| self.value(ty)).collect()),
            Type::Object(all) => {
                Value::object(all.iter().map(|each| (each.name.clone(), self.value(&each.ty))).collect())
            }
        }
    }

    /// The value with some of its parts made unknown.
    fn blur(&mut self, value: &Value) -> Value {
        match self.below(6) {
            0 => Value::unknown(value.ty()),
            1 => Value::unknown_not_null(value.ty()),
            _ => value.map_children(&mut |_, child| self.blur(child)),
        }
    }

    /// Source text of the kind that `hole` names: a Bool, Number, String, List of strings or Map of strings.
    /// It leaves out what Terraform itself gets wrong: a loop over a set with unknown elements, and a conditional
    /// whose untaken result would have changed the type.
    fn expression(&mut self, hole: char, depth: usize) -> String {
        let forms: &[&str] = match (hole, depth) {
            ('B', 0) => &["var.b", "true", "false"],
            ('N', 0) => &["var.n", "0", "1", "2"],
            ('S', 0) => &["var.s", "\"a\"", "\"a-\"", "\"\""],
            ('L', 0) => &["var.l"],
            (_, 0) => &["var.m"],
            ('B', _) => &[
                "B && B",
                "B || B",
                "!B",
                "N < N",
                "N <= N",
                "N > N",
                "N >= N",
                "N == N",
                "S == S",
                "S != S",
                "L == L",
                "M != M",
                "S != null",
                "[S, N] == [S, N]",
                "{ a = S } == { a = S }",
                "toset(L) == toset(L)",
                "B ? B : B",
                "can(L[N])",
                "contains(L, S)",
                "startswith(S, S)",
                "alltrue([B, B])",
                "anytrue([B, B])",
            ],
            ('N', _) => &[
                "N + N",
                "N * N",
                "N - N",
                "-N",
                "B ? N : N",
                "length(L)",
                "length(M)",
                "length(S)",
                "length(toset(L))",
                "max(N, N)",
            ],
            ('S', _) => &[
                "\"a-${S}\"",
                "\"e${S}${N}\"",
                "\"%{if B}a${S}%{else}b%{endif}\"",
                "\"%{for x in L}${x}%{endfor}\"",
                "B ? S : S",
                "L[N]",
                "M[S]",
                "try(M[S], S)",
                "upper(S)",
                "join(S, L)",
                "lookup(M, S, S)",
                "coalesce(S, S, \"z\")",
                "format(\"a%s\", S)",
                "jsonencode(L)",
                "element(L, N)",
            ],
            ('L', _) => &[
                "tolist([S, S])",
                "B ? L : L",
                "concat(L, L)",
                "L[*]",
                "sort(L)",
                "distinct(L)",
                "compact(L)",
                "keys(M)",
                "values(M)",
                "tolist(toset(L))",
                "split(\"-\", S)",
                "concat(L, tolist([for x in L : x if x != S]))",
            ],
            _ => &["tomap({ a = S, b = S })", "tomap({ (S) = S })", "B ? M : M", "merge(M, M)", "zipmap(L, L)"],
        };
        let form = self.pick(forms);
        let fill = |letter: char| match letter {
            'B' | 'N' | 'S' | 'L' | 'M' => {
                let depth = self.below(depth);
                format!("({})", self.expression(letter, depth))
            }
            _ => letter.to_string(),
        };
        form.chars().map(fill).collect()
    }
}

/// Whether `blurred` could still turn out to be `truth`.
fn admits(blurred: &Value, truth: &Value) -> bool {
    match blurred.data() {
        Data::Unknown(facts) => {
            let prefix = facts.prefix.as_deref().unwrap_or("");
            let (min, max) = facts.length_bounds();
            let within = |number: &Number| {
                facts.lower.iter().all(|bound| bound.number.compare(number).is_le())
                    && facts.upper.iter().all(|bound| bound.number.compare(number).is_ge())
            };
            truth.ty().conforms_to(&facts.ty)
                && !(facts.not_null && truth.is_null())
                && truth.as_str().is_none_or(|text| text.starts_with(prefix))
                && truth.as_number().is_none_or(within)
                && truth.size().is_none_or(|size| (min..=max.unwrap_or(size)).contains(&size))
        }
        _ if blurred.is_wholly_known() => blurred == truth,
        Data::Set(items) => items.iter().all(|item| truth.children().any(|(_, other)| admits(item, other))),
        _ => {
            blurred.size() == truth.size()
                && blurred.children().zip(truth.children()).all(|(a, b)| a.0 == b.0 && admits(a.1, b.1))
        }
    }
}

/// Checks `law` for many seeds, and that it had something to say about at least `least` of them.
fn holds(least: usize, law: impl Fn(&mut Dice) -> Option<()>) {
    let checked = (0..5_000).filter(|seed| law(&mut Dice(*seed)).is_some()).count();
    assert!(checked >= least, "only {checked} seeds reached the assertions");
}

#[test]
fn conversion_gives_the_type_asked_for_and_is_idempotent() {
    holds(500, |dice| {
        let (from, to) = (dice.ty(2), dice.ty(2));
        let value = dice.value(&from);
        assert_eq!(convert(&value, &from).unwrap(), value);
        assert_eq!(convert(&value, &Type::Dynamic).unwrap(), value);
        let converted = convert(&value, &to).ok()?;
        assert_eq!(converted.ty(), to, "{value:?}");
        assert_eq!(convert(&converted, &to).unwrap(), converted);
        Some(())
    });
}

#[test]
fn conversion_keeps_marks_and_agrees_with_unknowns() {
    holds(500, |dice| {
        let (from, to) = (dice.ty(2), dice.ty(2));
        let value = dice.value(&from);
        let converted = convert(&value, &to).ok()?;
        let secret = convert(&value.clone().marked(Marks::SENSITIVE), &to).unwrap();
        assert_eq!(secret, converted.clone().marked(Marks::SENSITIVE));
        let blurred = dice.blur(&value);
        assert!(admits(&convert(&blurred, &to).unwrap(), &converted), "{blurred:?} to {to}");
        Some(())
    });
}

#[test]
fn numbers_and_bools_survive_a_trip_through_strings() {
    holds(5_000, |dice| {
        let number =
            Number::parse(&format!("{}.{}e{}", dice.below(999), dice.below(99_999), dice.below(80) as i64 - 40));
        for value in [Value::number(number.unwrap()), dice.value(&Type::Bool)] {
            assert_eq!(convert(&convert(&value, &Type::String).unwrap(), &value.ty()).unwrap(), value);
        }
        Some(())
    });
}

#[test]
fn unification_is_symmetric_and_gives_a_type_that_both_sides_reach() {
    holds(500, |dice| {
        let (a, b) = (dice.ty(2), dice.ty(2));
        assert_eq!(unify(&[a.clone(), a.clone()]), Some(a.clone()));
        let unified = unify(&[a.clone(), b.clone()]);
        assert_eq!(unified.is_some(), unify(&[b.clone(), a.clone()]).is_some(), "{a} and {b}");
        let unified = unified?;
        assert_eq!(unify(&[b.clone(), a.clone()]), Some(unified.clone()), "{a} and {b}");
        for ty in [a, b] {
            assert_eq!(convert(&Value::null(ty), &unified).unwrap().ty(), unified);
        }
        Some(())
    });
}

#[test]
fn equality_is_symmetric_and_never_contradicted_by_unknowns() {
    holds(5_000, |dice| {
        let ty = dice.ty(2);
        let (a, b) = (dice.value(&ty), dice.value(&ty));
        assert_eq!(a.equals(&a), Value::bool(true));
        assert_eq!(a.equals(&b), b.equals(&a));
        assert!(admits(&dice.blur(&a).equals(&dice.blur(&b)), &a.equals(&b)), "{a:?} and {b:?}");
        Some(())
    });
}

struct Variables(Value);

impl Scope for Variables {
    fn lookup(&self, subject: &Subject, _: Span) -> Result<Value, Diagnostic> {
        let Subject::Variable(name) = subject else { panic!("{subject} is no variable") };
        Ok(self.0.get(name).unwrap().clone())
    }
}

fn evaluate(source: &str, variables: &Value) -> Option<Value> {
    let host = Host::new(Files::default(), Sources::default(), 0, 0, Phase::Plan);
    let expr = parse_expression(&host.sources.add("<test>", source.into())).unwrap();
    let mut diagnostics = Diagnostics::default();
    let value = Evaluator::new(&Variables(variables.clone()), &host).evaluate(&expr, &mut diagnostics);
    (!diagnostics.has_errors()).then_some(value)
}

#[test]
fn an_unknown_input_never_gives_a_known_result_that_differs_from_the_true_one() {
    let kinds = [Type::Bool, Type::Number, Type::String, Type::list(Type::String), Type::map(Type::String)];
    let inputs = Type::object(["b", "n", "s", "l", "m"].map(Str::from).into_iter().zip(kinds).collect());
    holds(2_500, |dice| {
        let hole = b"BBBNSLM"[dice.below(7)] as char;
        let source = dice.expression(hole, 3);
        let known = dice.value(&inputs);
        let truth = evaluate(&source, &known)?;
        assert!(truth.is_wholly_known(), "{source}");
        for _ in 0..4 {
            let blurred = known.map_children(&mut |_, input| dice.blur(input));
            let early = evaluate(&source, &blurred).unwrap_or_else(|| panic!("{source} fails with {blurred:?}"));
            assert!(admits(&early, &truth), "{source} is {truth:?}, but {early:?} with {blurred:?}");
        }
        Some(())
    });
}
