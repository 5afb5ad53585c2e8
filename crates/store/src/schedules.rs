//! When each scheduled job is next due, for the whole cluster.

use crate::prelude::*;

impl Tx {
    /// When `job` is due. That is `first_due` if the job is new or its schedule has changed.
    pub async fn schedule(
        &mut self,
        job: &str,
        cron: &str,
        first_due: Timestamp,
    ) -> Result<Timestamp> {
        let outdated = schedules::table.find(job).filter(schedules::cron.ne(cron));
        run!(self, execute, delete(outdated))?;
        let row =
            (schedules::job.eq(job), schedules::cron.eq(cron), schedules::due_at.eq(first_due));
        run!(self, execute, insert_into(schedules::table).values(row).on_conflict_do_nothing())?;
        self.job_due_at(job).await
    }

    pub async fn job_due_at(&mut self, job: &str) -> Result<Timestamp> {
        Ok(run!(self, get_result, schedules::table.find(job).select(schedules::due_at))?)
    }

    /// Moves a due job on to `next_due`. Of all the nodes that try, one is told `true`.
    pub async fn claim_job(&mut self, job: &str, next_due: Timestamp) -> Result<bool> {
        let due = schedules::table.find(job).filter(schedules::due_at.le(Timestamp::now()));
        Ok(run!(self, execute, update(due).set(schedules::due_at.eq(next_due)))? > 0)
    }
}
