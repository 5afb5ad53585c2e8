//! What keeps work from being done until an admin acts.

use super::prelude::*;

#[derive(SimpleObject)]
struct Warning {
    node_name: String,
    /// What is wrong, and what to do about it.
    message: String,
}

#[derive(Default)]
pub(super) struct WarningQuery;

#[Object]
impl WarningQuery {
    async fn warnings(&self, ctx: &Context<'_>) -> Result<Vec<Warning>> {
        let session = admin(ctx)?;
        let mut warnings = Vec::new();
        for report in session.services().status.board().nodes.iter() {
            let warning = |message| Warning { node_name: report.node.clone(), message };
            warnings.extend(report.warnings.iter().cloned().map(warning));
        }
        Ok(warnings)
    }
}
