//! How much one request may ask for. `docs/api.md` states these.

use async_graphql::ServerError;
use async_graphql::parser::types::{ExecutableDocument, Selection};

/// Ister's apps go 9 deep, and the usual introspection query 15.
pub(super) const MAX_DEPTH: usize = 20;
pub(super) const MAX_SELECTIONS: usize = 5000;
/// Each of these may cost a query over the whole catalogue.
const MAX_ROOT_FIELDS: usize = 50;
pub(super) const MAX_DIRECTIVES: usize = 10;
/// The size of an answer depends on the data, so it is counted while the answer is made.
pub(super) const MAX_ANSWER_FIELDS: usize = 300_000;

/// Comes before the library's own checks, whose time doubles with each fragment that is spread twice.
pub(super) fn check_size(document: &ExecutableDocument) -> Result<(), ServerError> {
    let operations = document.operations.iter().map(|(_, operation)| &operation.node.selection_set);
    let mut open: Vec<_> = operations.map(|set| (set, true)).collect();
    let (mut selections, mut root_fields) = (0, 0);
    while let Some((set, is_root)) = open.pop() {
        selections += set.node.items.len();
        for selection in &set.node.items {
            open.extend(match &selection.node {
                Selection::Field(field) => {
                    root_fields += usize::from(is_root);
                    Some((&field.node.selection_set, false))
                }
                Selection::InlineFragment(fragment) => {
                    Some((&fragment.node.selection_set, is_root))
                }
                Selection::FragmentSpread(spread) => (document.fragments)
                    .get(&spread.node.fragment_name.node)
                    .map(|fragment| (&fragment.node.selection_set, is_root)),
            });
        }
        if selections > MAX_SELECTIONS || root_fields > MAX_ROOT_FIELDS {
            let refusal = format!(
                "A request may select at most {MAX_SELECTIONS} fields, {MAX_ROOT_FIELDS} of them at its root."
            );
            return Err(ServerError::new(refusal, None));
        }
    }
    Ok(())
}
