//! `provisioner` and `connection` blocks.

use super::reader::Reader;
use crate::address::{Subject, references};
use crate::base::{Diagnostic, Diagnostics, Span, Str};
use crate::msg;
use crate::syntax::{Block, Body, Expr};

#[derive(Debug, Default)]
pub struct Provisioning {
    pub steps: Vec<Provisioner>,
}

#[derive(Debug)]
pub struct Provisioner {
    pub kind: Str,
    pub span: Span,
    /// Without `when`, `on_failure` and `connection`.
    pub body: Body,
    pub at_destroy: bool,
    pub continues_on_failure: bool,
    /// Its own `connection` block, with what only the resource's sets.
    pub connection: Option<Body>,
}

impl Provisioner {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        [&self.body].into_iter().chain(&self.connection).flat_map(|body| &body.attributes).map(|each| &each.value)
    }
}

pub(super) fn read(reader: &mut Reader) -> Provisioning {
    let shared = reader.block("connection").map(|block| block.body);
    let blocks = reader.blocks("provisioner", &["type"]).into_iter();
    Provisioning { steps: blocks.map(|block| provisioner(block, shared.as_ref(), reader.diagnostics)).collect() }
}

fn provisioner(block: Block, shared: Option<&Body>, diagnostics: &mut Diagnostics) -> Provisioner {
    let (kind, span) = (block.labels[0].text.clone(), block.header);
    if matches!(&*kind, "chef" | "habitat" | "puppet" | "salt-masterless") {
        let detail = msg!("The provisioners that Terraform has are `local-exec`, `remote-exec` and `file`.");
        diagnostics.push(Diagnostic::error(&format!("The \"{kind}\" provisioner has been removed"), detail).at(span));
    }
    let mut reader = Reader::new(block, diagnostics);
    let provisioner = Provisioner {
        kind,
        span,
        at_destroy: reader.keyword("when", &["create", "destroy"]) == Some("destroy"),
        continues_on_failure: reader.keyword("on_failure", &["continue", "fail"]) == Some("continue"),
        connection: merged(reader.block("connection").map(|block| block.body), shared),
        body: reader.rest(),
    };
    if provisioner.at_destroy {
        refuse_outside_references(&provisioner, diagnostics);
    }
    provisioner
}

fn merged(own: Option<Body>, shared: Option<&Body>) -> Option<Body> {
    let (Some(mut body), Some(shared)) = (own.clone(), shared) else { return own.or(shared.cloned()) };
    let inherited: Vec<_> =
        shared.attributes.iter().filter(|each| body.attribute(&each.name.text).is_none()).cloned().collect();
    body.attributes.extend(inherited);
    Some(body)
}

fn refuse_outside_references(provisioner: &Provisioner, diagnostics: &mut Diagnostics) {
    for reference in provisioner.expressions().flat_map(|expr| references(expr, &[])).flatten() {
        match &reference.subject {
            Subject::SelfObject | Subject::Path(_) | Subject::Terraform(_) | Subject::Count(_) => {}
            Subject::Each(name) if **name == *"key" => {}
            _ => {
                let detail = msg!(
                    "When an object is destroyed, the rest of the configuration may be gone, so this can read only `self`, `count.index` and `each.key`. Store the value in the resource, for example as `input`, and read it through `self`."
                );
                diagnostics
                    .push(Diagnostic::error("Invalid reference from destroy provisioner", detail).at(reference.span));
            }
        }
    }
}
