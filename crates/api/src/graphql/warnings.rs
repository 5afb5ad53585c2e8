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
        warnings.extend(unread_subtitles(&mut session.services().store.read().await?).await?);
        Ok(warnings)
    }
}

/// One warning for each node and reason.
async fn unread_subtitles(conn: &mut store::Conn) -> Result<Vec<Warning>> {
    let (problems, nodes) = (conn.extraction_problems().await?, conn.nodes().await?);
    let groups = problems.chunk_by(|a, b| (a.node, &a.sentence) == (b.node, &b.sentence));
    let warning = |alike: &[store::ExtractionProblem]| {
        let store::ExtractionProblem { node, sentence, path } = &alike[0];
        let node_name = nodes.iter().find(|known| Some(known.id) == *node)?.name.clone();
        let streams = match alike.len() {
            1 => format!("a subtitle stream of {}", path.text()),
            count => format!("{count} subtitle streams, the first in {}", path.text()),
        };
        let message =
            format!("The node {node_name} has not read {streams}. {}", sentence.as_ref()?);
        Some(Warning { node_name, message })
    };
    Ok(groups.filter_map(warning).collect())
}
