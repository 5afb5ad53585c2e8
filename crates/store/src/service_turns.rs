//! Keeps the whole cluster within the rate limit of each outside service.

use std::time::Duration;

use diesel::sql_types::BigInt;

use crate::prelude::*;

impl Conn {
    pub async fn service_paused_until(&mut self, service: &str) -> Result<Timestamp> {
        let row = service_turns::table.find(service).select(service_turns::paused_until);
        Ok(run!(self, get_result, row).optional()?.unwrap_or(Timestamp::EPOCH))
    }
}

impl Tx {
    /// When the caller may make its call. The next caller is given a time `interval` later.
    pub async fn take_service_turn(
        &mut self,
        service: &str,
        interval: Duration,
    ) -> Result<Timestamp> {
        let (now, step) = (Timestamp::now(), interval.as_millis() as i64);
        let taking = sql!(
            "INSERT INTO service_turns (service, next_at, paused_until) \
            VALUES (" {service.to_owned()} ", " {now + interval} ", 0) \
            ON CONFLICT (service) DO UPDATE SET next_at = CASE \
                WHEN service_turns.next_at > " {now} " THEN service_turns.next_at + " {step}
                " ELSE excluded.next_at END RETURNING next_at"
        );
        let next: Timestamp = run!(self, get_result, taking.typed::<BigInt>())?;
        Ok(next - interval)
    }

    pub async fn pause_service(&mut self, service: &str, until: Timestamp) -> Result<()> {
        let sooner =
            service_turns::table.find(service).filter(service_turns::paused_until.lt(until));
        run!(self, execute, update(sooner).set(service_turns::paused_until.eq(until)))?;
        Ok(())
    }
}
