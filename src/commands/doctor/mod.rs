//! Checks what a node depends on. It changes nothing, so it can run beside one.

mod programs;
mod storage;

use anyhow::{Result, ensure};
use playhouse_runtime::Rabbit;

use crate::node::check_broker;
use crate::settings::Settings;

/// Each holds sentences. Those of the last two say what to do.
enum Finding {
    Fine(String),
    /// Playhouse works, but could do more.
    Advice(String),
    Fault(String),
}

impl From<Result<String>> for Finding {
    fn from(outcome: Result<String>) -> Self {
        outcome.map_or_else(|error| Self::Fault(format!("{error:#}")), Self::Fine)
    }
}

type Findings = Vec<(&'static str, Finding)>;

pub async fn run(settings: Settings) -> Result<()> {
    let mut findings = programs::check(&settings).await;
    findings.extend(storage::check(&settings).await);
    findings.push(("Broker", broker(&settings).await.into()));
    for (subject, finding) in &findings {
        let (verdict, text) = match finding {
            Finding::Fine(text) => ("ok", text),
            Finding::Advice(text) => ("advice", text),
            Finding::Fault(text) => ("FAULT", text),
        };
        super::print(format!("{verdict:7}{subject}: {text}\n").as_bytes())?;
    }
    let has_fault = findings.iter().any(|(_, finding)| matches!(finding, Finding::Fault(_)));
    ensure!(!has_fault, "Fix what is marked FAULT, then run this again.");
    Ok(())
}

async fn broker(settings: &Settings) -> Result<String> {
    let Some(url) = &settings.amqp_url else {
        return Ok("None is set, so events wait in the database.".into());
    };
    check_broker(&Rabbit::new(url, "doctor")?).await?;
    Ok("RabbitMQ answers.".into())
}
