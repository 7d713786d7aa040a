//! Azure's ids. The real provider has a table of every type's spelling; this one has the common types.

use super::texts;
use crate::base::Diagnostic;
use crate::functions::call::{Call, Outcome, fail};
use crate::functions::signature::*;
use crate::msg;
use crate::value::{Type, Value};

const FIELDS: [&str; 7] = [
    "full_resource_type",
    "resource_group_name",
    "resource_name",
    "resource_provider",
    "resource_scope",
    "resource_type",
    "subscription_id",
];

const TYPES: &str = "Microsoft.ApiManagement/service/gateways/hostnameConfigurations Microsoft.App/containerApps \
    Microsoft.Authorization/roleAssignments Microsoft.Compute/availabilitySets Microsoft.Compute/disks \
    Microsoft.Compute/virtualMachines/extensions Microsoft.Compute/virtualMachineScaleSets \
    Microsoft.ContainerRegistry/registries Microsoft.ContainerService/managedClusters/agentPools \
    Microsoft.DBforPostgreSQL/flexibleServers/databases Microsoft.EventHub/namespaces Microsoft.Insights/components \
    Microsoft.KeyVault/vaults Microsoft.ManagedIdentity/userAssignedIdentities Microsoft.Network/applicationGateways \
    Microsoft.Network/loadBalancers Microsoft.Network/natGateways Microsoft.Network/networkInterfaces \
    Microsoft.Network/networkSecurityGroups/securityRules Microsoft.Network/privateDnsZones \
    Microsoft.Network/privateEndpoints Microsoft.Network/publicIPAddresses Microsoft.Network/routeTables/routes \
    Microsoft.Network/virtualNetworks/subnets Microsoft.OperationalInsights/workspaces \
    Microsoft.ServiceBus/namespaces/queues Microsoft.Sql/servers/databases Microsoft.Storage/storageAccounts \
    Microsoft.Web/serverFarms Microsoft.Web/sites/slots";

pub(super) const FUNCTIONS: &[Function] = &[
    textual("normalise_resource_id", &[string("id")], |call| call.string(&path(&pairs(call)?))),
    function("parse_resource_id", &[string("id")], Kind::Any, parse_resource_id).typed(|_| {
        let parents = ("parent_resources".into(), Type::map(Type::String));
        Ok(Type::object(FIELDS.iter().map(|name| ((*name).into(), Type::String)).chain([parents]).collect()))
    }),
];

type Pair<'a> = [&'a str; 2];

fn path(pairs: &[Pair]) -> String {
    pairs.iter().flatten().flat_map(|segment| ["/", segment]).collect()
}

/// Each kind with its name. Kinds and providers are spelt as Azure spells them.
fn pairs<'a>(call: &'a Call) -> Outcome<Vec<Pair<'a>>> {
    let segments: Vec<&str> = call.text(0).trim_matches('/').split('/').collect();
    let (pairs, []) = segments.as_chunks::<2>() else {
        return fail(msg!(
            "Write `{name}` in this form: `{example}`.",
            name = "id",
            example = "/subscriptions/ID/resourceGroups/NAME/..."
        ));
    };
    let (mut spelt, mut kind) = (Vec::new(), Vec::new());
    for [key, name] in pairs {
        let outer =
            ["subscriptions", "resourceGroups", "providers"].into_iter().find(|word| word.eq_ignore_ascii_case(key));
        match outer {
            Some("providers") => kind = vec![*name],
            Some(outer) if kind.is_empty() => {
                spelt.push([outer, *name]);
                continue;
            }
            _ => kind.push(key),
        }
        let starts_alike = |known: &Vec<&str>| {
            known.len() >= kind.len() && known.iter().zip(&kind).all(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        let Some(known) = TYPES.split(' ').map(|known| known.split('/').collect()).find(starts_alike) else {
            let detail = msg!(
                "The playground does not know how Azure spells `{kind}`, or whether it exists.",
                kind = kind.join("/")
            );
            return Err(Diagnostic::not_simulated(detail).into());
        };
        spelt.push(if kind.len() == 1 { ["providers", known[0]] } else { [known[kind.len() - 1], *name] });
    }
    Ok(spelt)
}

fn parse_resource_id(call: &Call) -> Outcome {
    let pairs = pairs(call)?;
    let start = pairs.iter().rposition(|[key, _]| *key == "providers").unwrap_or(pairs.len() - 1);
    let (scope, own) = pairs.split_at(start);
    // An extension, such as a role assignment, has all that precedes it as its scope.
    let is_extension = own[0][1] == "Microsoft.Authorization" || scope.iter().any(|[key, _]| *key == "providers");
    let named = |wanted| pairs.iter().find(|[key, _]| *key == wanted && !is_extension).map_or("", |[_, name]| name);
    let (provider, types) = if own[0][0] == "providers" { (own[0][1], &own[1..]) } else { ("", own) };
    let Some(([kind, name], parents)) = types.split_last() else {
        return fail(msg!("This id ends before it names a resource."));
    };
    let full_type: String = [provider].into_iter().chain(types.iter().flat_map(|[kind, _]| ["/", kind])).collect();
    let (name, scope) =
        (if provider.is_empty() { "" } else { name }, if is_extension { path(scope) } else { String::new() });
    let values = [&full_type, named("resourceGroups"), name, provider, &scope, kind, named("subscriptions")];
    let mut fields = texts(FIELDS.into_iter().zip(values));
    fields.push((
        "parent_resources".into(),
        Value::map(Type::String, texts(parents.iter().map(|[kind, name]| (*kind, *name)))),
    ));
    Ok(Value::object(fields))
}
