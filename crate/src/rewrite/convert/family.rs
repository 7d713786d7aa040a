//! Which counted blocks count over which list. Those that share one are converted together.

use crate::address::{Endpoint, InstanceAddress, Key, ModuleInstance, Reference, Subject, references};
use crate::base::{Diagnostics, Sources, Span, Str};
use crate::config::{Module, Repetition};
use crate::engine::{Evaluation, ModuleValues};
use crate::syntax::{Attribute, Body, Expr, ExprKind, Step, StepKind, UnaryOperator};
use crate::value::Value;

/// How far a count is followed through local values and other blocks.
const REACH: usize = 16;

/// A counted resource, data source or module call.
#[derive(Clone)]
pub struct Member<'a> {
    pub subject: Subject,
    pub header: Span,
    pub count: &'a Attribute,
    arguments: Vec<&'a Expr>,
    /// Conditions, as code, that must hold for it to have instances.
    pub guards: Vec<String>,
}

pub struct Family<'a> {
    pub module: &'a Module,
    /// None for a lone block whose count comes from no list.
    pub list: Option<Expr>,
    pub members: Vec<Member<'a>>,
    /// Every instance of the module, under whichever call, in address order.
    pub sites: Vec<&'a ModuleValues>,
}

impl Member<'_> {
    pub fn name(&self) -> &Str {
        match &self.subject {
            Subject::Resource(resource) => &resource.name,
            Subject::Module(name) => name,
            _ => &self.count.name.text,
        }
    }

    pub fn endpoint(&self, site: &ModuleInstance, key: Key) -> Endpoint {
        match &self.subject {
            Subject::Resource(resource) => Endpoint { module: site.clone(), resource: Some((resource.clone(), key)) },
            _ => Endpoint { module: site.child(self.name().clone(), key), resource: None },
        }
    }
}

impl Family<'_> {
    pub fn address(&self) -> String {
        self.members[0].endpoint(&self.sites[0].address, Key::None).to_string()
    }

    /// Whether `expr` is made from the same collection as the list, or from a member, and so is edited with it.
    pub fn is_mirrored_by(&self, expr: &Expr) -> bool {
        let own = self.list.as_ref().map(|list| self.sources_of(list)).unwrap_or_default();
        let is_collection = |subject: &Subject| match subject {
            Subject::Variable(name) => self.sites[0].variable(name).and_then(Value::size).is_some(),
            Subject::Local(name) => self.sites[0].local(name).and_then(Value::size).is_some(),
            _ => false,
        };
        self.sources_of(expr).iter().any(|subject| {
            (own.contains(subject) && is_collection(subject))
                || self.members.iter().any(|member| member.subject == *subject)
        })
    }

    /// What `expr` reads, itself or through local values.
    fn sources_of(&self, expr: &Expr) -> Vec<Subject> {
        let (mut found, mut waiting) = (Vec::new(), vec![expr]);
        while let Some(expr) = waiting.pop() {
            for Reference { subject, .. } in references(expr, &[]).into_iter().flatten() {
                if !found.contains(&subject) {
                    let is_read =
                        |local: &&Attribute| matches!(&subject, Subject::Local(name) if *name == local.name.text);
                    waiting.extend(self.module.locals.iter().find(is_read).map(|local| &local.value));
                    found.push(subject);
                }
            }
        }
        found
    }

    /// For an object that is a member's instance or lies inside one: its site, its member, and the instance's key.
    pub fn locate<'k>(&self, address: &'k InstanceAddress) -> Option<(usize, usize, &'k Key)> {
        let steps = &address.module().0;
        let site_at = |depth: usize| {
            self.sites
                .binary_search_by(|site| (site.address.0.len(), &*site.address.0).cmp(&(depth, &steps[..depth])))
                .ok()
        };
        let site = (0..=steps.len()).find_map(site_at)?;
        let call = steps.get(self.sites[site].address.0.len());
        let member = self.members.iter().position(|member| match (&member.subject, call) {
            (Subject::Module(name), Some(call)) => *name == call.name,
            (Subject::Resource(resource), None) => resource == address.resource(),
            _ => false,
        })?;
        Some((site, member, call.map_or(&address.key, |call| &call.key)))
    }
}

pub fn families(evaluation: &Evaluation) -> Vec<Family<'_>> {
    let mut by_folder: Vec<Vec<&ModuleValues>> = Vec::new();
    for site in evaluation.modules() {
        match by_folder.iter_mut().rfind(|sites| sites[0].module().folder == site.module().folder) {
            Some(sites) => sites.push(site),
            None => by_folder.push(vec![site]),
        }
    }
    by_folder.into_iter().flat_map(|sites| families_in(evaluation, sites)).collect()
}

fn families_in<'a>(evaluation: &'a Evaluation, mut sites: Vec<&'a ModuleValues>) -> Vec<Family<'a>> {
    sites.sort_by(|left, right| left.address.cmp(&right.address));
    let (module, sources) = (sites[0].module(), &evaluation.config().sources);
    let search = Search { evaluation, site: sites[0], counted: counted(module) };
    let mut families: Vec<Family> = Vec::new();
    for mut member in search.counted.iter().cloned() {
        let mut guards = Vec::new();
        let list = search.list_of(&member, &mut guards, REACH);
        member.guards = guards;
        let code = |list: &Option<Expr>| list.as_ref().map(|list| compact(sources, list.span));
        match families.iter_mut().find(|family| list.is_some() && code(&family.list) == code(&list)) {
            Some(family) => family.members.push(member),
            // `count = var.on ? 1 : 0` is a switch, which can't shift.
            None if list.is_none() && matches!(bare(&member.count.value).kind, ExprKind::Conditional(_)) => {}
            None => families.push(Family { module, list, members: vec![member], sites: sites.clone() }),
        }
    }
    families
}

fn counted(module: &Module) -> Vec<Member<'_>> {
    fn gather<'a>(body: &'a Body, found: &mut Vec<&'a Expr>) {
        found.extend(body.attributes.iter().map(|attribute| &attribute.value));
        body.blocks.iter().for_each(|block| gather(&block.body, found));
    }
    let mut members = Vec::new();
    for block in &module.resources {
        if let Repetition::Count(count) = &block.repetition {
            let (subject, mut arguments) = (Subject::Resource(block.address.clone()), Vec::new());
            gather(&block.body, &mut arguments);
            members.push(Member { subject, header: block.span, count, arguments, guards: Vec::new() });
        }
    }
    for call in &module.calls {
        if let Repetition::Count(count) = &call.repetition {
            let (subject, arguments) =
                (Subject::Module(call.name.clone()), call.arguments.iter().map(|each| &each.value));
            members.push(Member {
                subject,
                header: call.span,
                count,
                arguments: arguments.collect(),
                guards: Vec::new(),
            });
        }
    }
    members
}

struct Search<'a> {
    evaluation: &'a Evaluation,
    site: &'a ModuleValues,
    counted: Vec<Member<'a>>,
}

impl Search<'_> {
    fn list_of(&self, member: &Member, guards: &mut Vec<String>, reach: usize) -> Option<Expr> {
        let reach = reach.checked_sub(1)?;
        let mut count = &member.count.value;
        for _ in 0..REACH {
            if let Some((condition, number, zero)) = guarded(count) {
                let code = operand_code(&self.evaluation.config().sources, condition);
                guards.push(if zero.span.start < number.span.start { format!("!{code}") } else { code });
                count = number;
            } else if let Some((Subject::Local(name), _, [])) = subject_of(bare(count)) {
                count = &self.site.module().locals.iter().find(|local| local.name.text == name)?.value;
            }
        }
        if let Some([list]) = arguments_of(bare(count), "length") {
            return self.followed(list.clone(), guards, reach);
        }
        // A plain number will do if the block reads a list of just that length.
        let value = |expr: &Expr| self.evaluation.evaluate(self.site, None, expr, &mut Diagnostics::default());
        let mut read = Vec::new();
        member.arguments.iter().for_each(|argument| indexed_lists(argument, &mut read));
        let count = value(count);
        let list = read.into_iter().find(|list| value(list).size().is_some_and(|size| Value::number(size) == count))?;
        self.followed(list, guards, reach)
    }

    /// The instances of a counted block stand for its list.
    fn followed(&self, list: Expr, guards: &mut Vec<String>, reach: usize) -> Option<Expr> {
        let whole =
            subject_of(&list).filter(|(_, _, rest)| matches!(rest, [] | [Step { kind: StepKind::Splat(_), .. }]));
        match whole.and_then(|(subject, ..)| self.counted.iter().find(|member| member.subject == subject)) {
            Some(leader) => self.list_of(leader, guards, reach),
            None => Some(list),
        }
    }
}

/// Finds each `list` in `list[count.index]` and `element(list, count.index)`.
fn indexed_lists(expr: &Expr, found: &mut Vec<Expr>) {
    if let Some([list, index]) = arguments_of(expr, "element")
        && is_count_index(index)
    {
        found.push(list.clone());
    }
    if let ExprKind::Traversal(root, steps) = &expr.kind
        && let Some(at) = steps.iter().position(is_counted_step)
    {
        let start = |last: &Step| Expr {
            kind: ExprKind::Traversal(root.clone(), steps[..at].into()),
            span: root.span.to(last.span),
        };
        found.push(steps[..at].last().map_or_else(|| (**root).clone(), start));
    }
    expr.for_each_child(&mut |child| indexed_lists(child, found));
}

/// Without parentheses, or the `"${ }"` of older configurations.
pub fn bare(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) => bare(inner),
        _ => expr,
    }
}

/// Splits `condition ? number : 0`, in either order.
pub fn guarded(count: &Expr) -> Option<(&Expr, &Expr, &Expr)> {
    let ExprKind::Conditional(choice) = &bare(count).kind else { return None };
    let is_zero = |expr: &Expr| matches!(&expr.kind, ExprKind::Literal(value) if *value == Value::number(0_usize));
    match (is_zero(&choice.then), is_zero(&choice.otherwise)) {
        (false, true) => Some((&choice.condition, &choice.then, &choice.otherwise)),
        (true, false) => Some((&choice.condition, &choice.otherwise, &choice.then)),
        _ => None,
    }
}

pub fn arguments_of<'a>(expr: &'a Expr, function: &str) -> Option<&'a [Expr]> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    (*call.name.text == *function && !call.expand_last).then_some(&call.arguments)
}

/// What a traversal starts from, where that is written, and all the steps after it.
pub fn subject_of(expr: &Expr) -> Option<(Subject, Span, &[Step])> {
    let ExprKind::Traversal(root, steps) = &expr.kind else { return None };
    let ExprKind::Variable(name) = &root.kind else { return None };
    let Reference { subject, subject_span, .. } = Reference::parse(name, root.span, steps).ok()?;
    Some((subject, subject_span, &steps[steps.partition_point(|step| step.span.end <= subject_span.end)..]))
}

pub fn is_count_index(expr: &Expr) -> bool {
    matches!(subject_of(bare(expr)), Some((Subject::Count(_), _, [])))
}

pub fn is_counted_step(step: &Step) -> bool {
    matches!(&step.kind, StepKind::Index(key) if is_count_index(key))
}

/// Code without its spaces, to compare.
pub fn compact(sources: &Sources, span: Span) -> String {
    sources.text(span).split_whitespace().collect()
}

/// Code that an operator or an index can be put next to.
pub fn operand_code(sources: &Sources, expr: &Expr) -> String {
    let code = sources.text(expr.span);
    let is_loose = matches!(
        expr.kind,
        ExprKind::Binary(..) | ExprKind::Conditional(_) | ExprKind::Unary(UnaryOperator::Negate, _)
    );
    if is_loose { format!("({code})") } else { code }
}
