use std::collections::HashSet;

use anyhow::Result;
use playhouse_media::picture::PictureError;
use playhouse_model::events::PreviewsRequested;
use playhouse_model::{Directory, Survey};
use playhouse_runtime::Handler;
use playhouse_store::{File, Tx};

use crate::Disk;

/// Makes one sheet of seek previews, and asks for the next.
#[derive(Clone)]
pub(crate) struct DrawPreviews(pub Disk);

pub(crate) struct Step {
    /// With whether it is complete. `None` if the file is left to the next sweep.
    survey: Option<(File, Survey, bool)>,
    next: PreviewsRequested,
}

impl Handler for DrawPreviews {
    type Event = PreviewsRequested;
    type Scope = Directory;
    type Findings = Option<Step>;

    /// Sweeps that meet in a batch go on as one, from the earliest of their cursors.
    async fn prepare(
        &self,
        directory: &Directory,
        events: Vec<Self::Event>,
    ) -> Result<Option<Step>> {
        let setup = self.0.setup.clone();
        if !setup.mode.is_serving() {
            return Ok(None);
        }
        self.0.until_time_to_draw().await;
        let after = events.iter().map(|event| event.after).min().flatten();
        let due = setup.store.read().await?.next_unsurveyed(directory.id, after).await?;
        let Some((file, survey)) = due else {
            return self.tidy(directory).await.map(|()| None);
        };
        let path = file.path.below(&directory.path);
        let draw = move || {
            let (mut survey, info) =
                (survey.unwrap_or_default(), file.info.clone().unwrap_or_default());
            let is_complete = match setup.previews.add_sheet(
                (file.directory_id, file.id),
                &path,
                &info,
                &mut survey,
            ) {
                Ok(is_last) => Some(is_last),
                Err(PictureError::Unreadable(_)) => None,
                Err(error) => {
                    tracing::info!(path = %path.display(), %error, "seek previews end early");
                    Some(true)
                }
            };
            let after = if is_complete == Some(false) { after } else { Some(file.id) };
            Step {
                survey: is_complete.map(|is_complete| (file, survey, is_complete)),
                next: PreviewsRequested { after },
            }
        };
        self.0.surveyors.run(draw).await.map(Some)
    }

    async fn write(&self, directory: &Directory, step: Option<Step>, tx: &mut Tx) -> Result<()> {
        let Some(Step { survey, next }) = step else { return Ok(()) };
        if let Some((file, survey, is_complete)) = survey {
            tx.save_survey(&file, survey, is_complete).await?;
        }
        tx.emit(directory, &next);
        Ok(())
    }
}

impl DrawPreviews {
    /// Removes the sheets of files that have been forgotten.
    async fn tidy(&self, directory: &Directory) -> Result<()> {
        let (previews, directory) = (self.0.setup.previews.clone(), directory.id);
        let listing = previews.clone();
        let drawn = self.0.surveyors.run(move || listing.files_in(directory)).await?;
        let known = self.0.setup.store.read().await?.file_stamps(&drawn).await?;
        let known: HashSet<_> = known.into_iter().map(|(file, _)| file).collect();
        let mut forgotten = drawn.into_iter().filter(move |file| !known.contains(file));
        Ok(self
            .0
            .surveyors
            .run(move || forgotten.try_for_each(|file| previews.remove(directory, file)))
            .await??)
    }
}
