//! Operations made from introspection, so that a new field is tested without being listed.

use crate::harness::*;

/// A well-formed id that nothing has.
pub const UNKNOWN_ID: &str = "00000000-0000-7000-8000-000000000000";

/// Gives the literal for a required id, by the name of its argument.
pub type Ids<'a> = &'a dyn Fn(&str) -> String;

pub struct Schema(pub Value);

/// The type inside all lists and non-null marks.
fn bare(kind: &Value) -> &Value {
    if kind["name"].is_null() { bare(&kind["ofType"]) } else { kind }
}

fn is_required(input: &Value) -> bool {
    input["type"]["kind"] == "NON_NULL"
}

pub fn unknown_ids(_: &str) -> String {
    json!(UNKNOWN_ID).to_string()
}

impl Schema {
    pub fn of(client: &Client) -> Self {
        let typed = "name type { kind name ofType { kind name ofType { kind name ofType { kind name } } } }";
        let parts = format!(
            "name enumValues {{ name }} possibleTypes {{ name }} inputFields {{ {typed} defaultValue }} fields {{ {typed} args {{ {typed} defaultValue }} }}"
        );
        Self(client.ask(&format!("{{ __schema {{ types {{ {parts} }} }} }}"))["types"].take())
    }

    pub fn fields(&self, type_name: &str) -> &Value {
        &self.0.named(type_name)["fields"]
    }

    fn type_of(&self, field: &Value) -> &Value {
        self.0.named(bare(&field["type"])["name"].text())
    }

    /// Every field of the result, through so many levels of objects. A page is no level.
    pub fn selection(&self, field: &Value, levels: usize) -> String {
        self.selection_in(self.type_of(field), levels)
    }

    fn selection_in(&self, kind: &Value, levels: usize) -> String {
        let mut parts = Vec::new();
        for member in kind["possibleTypes"].as_array().into_iter().flatten() {
            let name = member["name"].text();
            parts.push(format!("... on {name} {}", self.selection_in(self.0.named(name), levels)));
        }
        let below = levels.saturating_sub(usize::from(!kind["name"].text().ends_with("Page")));
        for field in kind["fields"].as_array().into_iter().flatten() {
            let is_leaf = ["SCALAR", "ENUM"].contains(&bare(&field["type"])["kind"].text());
            // A user's request for this one would fail, and take its surroundings with it.
            if (below == 0 && !is_leaf) || field["name"] == "missingFiles" {
                continue;
            }
            for (number, call) in self.calls(field, None, &unknown_ids).iter().enumerate() {
                let name = field["name"].text();
                let alias = if number == 0 { String::new() } else { format!("{name}{number}: ") };
                parts.push(format!("{alias}{call} {}", self.selection(field, below)));
            }
        }
        if kind["fields"].is_null() && kind["possibleTypes"].is_null() {
            String::new()
        } else {
            format!("{{ __typename {} }}", parts.join(" "))
        }
    }

    /// The names of the arguments that take ids, also inside input objects.
    pub fn id_arguments(&self, inputs: &Value) -> Vec<String> {
        let names = |input: &Value| match self.type_of(input) {
            kind if kind["name"] == "ID" => vec![input["name"].text().to_owned()],
            kind if kind["inputFields"].is_array() && is_required(input) => {
                self.id_arguments(&kind["inputFields"])
            }
            _ => Vec::new(),
        };
        inputs.list().iter().flat_map(names).collect()
    }

    /// The field with its required arguments and the `optional` one, in each way that matters.
    pub fn calls(&self, field: &Value, optional: Option<&str>, ids: Ids) -> Vec<String> {
        let name = field["name"].text();
        let call = |arguments: String| {
            if arguments.is_empty() { name.to_owned() } else { format!("{name}({arguments})") }
        };
        self.arguments(&field["args"], optional, ids).into_iter().map(call).collect()
    }

    fn arguments(&self, inputs: &Value, optional: Option<&str>, ids: Ids) -> Vec<String> {
        let mut lists = vec![String::new()];
        for input in inputs.list() {
            let name = input["name"].text();
            if is_required(input) || optional == Some(name) {
                let values = self.values(input, optional, ids);
                let extended = |list| values.iter().map(move |it| format!("{list} {name}: {it}"));
                lists = lists.iter().flat_map(extended).collect();
            }
        }
        lists
    }

    fn values(&self, input: &Value, optional: Option<&str>, ids: Ids) -> Vec<String> {
        let (name, kind) = (input["name"].text(), self.type_of(input));
        if let Some(choices) = kind["enumValues"].as_array() {
            // These choose what is looked up, so each value is another way in.
            let tries_all = name.ends_with("Type") || kind["name"] == "RankKind";
            let tried = choices.iter().take(if tries_all { usize::MAX } else { 1 });
            return tried.map(|choice| choice["name"].text().to_owned()).collect();
        }
        if kind["inputFields"].is_array() {
            let lists = self.arguments(&kind["inputFields"], optional, ids);
            return lists.iter().map(|list| format!("{{ {list} }}")).collect();
        }
        vec![match kind["name"].text() {
            "ID" => ids(name),
            "Int" | "Float" => "1".to_owned(),
            "Boolean" => "true".to_owned(),
            _ if name.ends_with("At") => json!("2020-01-01T00:00:00Z").to_string(),
            _ => unknown_ids(name),
        }]
    }

    /// The name of each query and mutation, and a valid operation that calls it.
    pub fn root_operations(&self) -> Vec<(String, String)> {
        let mut operations = Vec::new();
        for root in ["Query", "Mutation"] {
            for field in self.fields(root).list() {
                let (call, selection) =
                    (&self.calls(field, None, &unknown_ids)[0], self.selection(field, 1));
                let operation = format!("{} {{ {call} {selection} }}", root.to_lowercase());
                operations.push((field["name"].text().to_owned(), operation));
            }
        }
        operations
    }
}
