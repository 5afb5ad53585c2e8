//! Artwork: which picture, in which file, shows which item.

use crate::prelude::*;

#[derive(Debug, Clone, PartialEq, Queryable, Selectable, Insertable)]
#[diesel(table_name = images, treat_none_as_default_value = false)]
pub struct Image {
    pub id: ImageId,
    pub item_id: ItemId,
    pub file_id: FileId,
    pub role: ImageRole,
    pub origin: ImageOrigin,
    pub blur_hash: Option<String>,
    /// `Pending` until its pixels have been read, then `Ready` or `Broken`.
    pub state: FileState,
}

impl Image {
    /// The id stays the same until the file changes, so clients may cache an image for ever.
    pub fn of(
        item: ItemId,
        role: ImageRole,
        file: FileId,
        stamp: Stamp,
        origin: ImageOrigin,
    ) -> Self {
        let identity = format!("{item} {file} {} {role} {origin:?}", stamp.version());
        let hash = xxhash_rust::xxh3::xxh3_128(identity.as_bytes());
        Self {
            id: ImageId(uuid::Builder::from_random_bytes(hash.to_le_bytes()).into_uuid()),
            item_id: item,
            file_id: file,
            role,
            origin,
            blur_hash: None,
            state: FileState::Pending,
        }
    }
}

/// An image with the place of its file.
#[derive(Debug, Clone, Queryable, Selectable)]
#[diesel(table_name = files)]
pub struct PlacedImage {
    #[diesel(embed)]
    pub image: Image,
    pub directory_id: DirectoryId,
    pub path: RelativePath,
}

/// Whether a sweep takes in stills, each of which costs a run of ffmpeg.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stills {
    Included,
    LeftOut,
}

impl Stills {
    fn condition(self) -> &'static str {
        match self {
            Self::Included => "TRUE",
            Self::LeftOut => "images.origin NOT LIKE '{\"still\"%'",
        }
    }
}

/// Leaves out broken images and those of vanished files. Image files in a library are all shown.
/// Without one, a role has one image: from inside a media file, else fetched, else a still.
const SHOWN: &str = "(images.state <> 'broken' AND files.missing_since IS NULL \
    AND (images.origin = '\"file\"' OR NOT EXISTS (SELECT 1 FROM images AS rival \
        JOIN files AS rival_file ON rival_file.id = rival.file_id \
        WHERE rival.item_id = images.item_id AND rival.role = images.role \
        AND rival.state <> 'broken' AND rival_file.missing_since IS NULL \
        AND (rival.origin = '\"file\"' \
            OR (rival.origin LIKE '{\"still%', rival.origin LIKE '{%', rival.id) \
            < (images.origin LIKE '{\"still%', images.origin LIKE '{%', images.id)))))";

impl Conn {
    pub async fn images_of(
        &mut self,
        viewer: &Viewer,
        items: &[ItemId],
    ) -> Result<Vec<PlacedImage>> {
        run_for_keys!(self, load, items, |chunk| images::table
            .inner_join(files::table)
            .inner_join(items::table)
            .filter(
                images::item_id
                    .eq_any(chunk)
                    .and(viewer.permitted())
                    .and(sql!({ SHOWN }).condition())
            )
            .filter(viewer.may_hear_from_file())
            .order(files::path)
            .select(PlacedImage::as_select()))
    }

    pub async fn image(&mut self, viewer: &Sight, id: ImageId) -> Result<Option<PlacedImage>> {
        Ok(run!(
            self,
            get_result,
            images::table
                .inner_join(files::table)
                .inner_join(items::table)
                .filter(images::id.eq(id).and(viewer.permitted()).and(viewer.may_hear_from_file()))
                .select(PlacedImage::as_select())
        )
        .optional()?)
    }

    /// The roles in which these items have an image of their own that is better than a still.
    pub async fn local_image_roles(
        &mut self,
        items: &[ItemId],
    ) -> Result<Vec<(ItemId, ImageRole)>> {
        self.image_roles(items, "images.origin NOT LIKE '{%'").await
    }

    pub async fn any_image_roles(&mut self, items: &[ItemId]) -> Result<Vec<(ItemId, ImageRole)>> {
        self.image_roles(items, "TRUE").await
    }

    async fn image_roles(
        &mut self,
        items: &[ItemId],
        condition: &'static str,
    ) -> Result<Vec<(ItemId, ImageRole)>> {
        run_for_keys!(self, load, items, |chunk| images::table
            .inner_join(files::table)
            .filter(images::item_id.eq_any(chunk).and(sql!({ condition }).condition()))
            .filter(images::state.ne(FileState::Broken).and(files::missing_since.is_null()))
            .select((images::item_id, images::role)))
    }

    /// Shown images of a directory whose pixels have not been read, in the order of their ids.
    pub async fn images_without_hash(
        &mut self,
        directory: DirectoryId,
        after: Option<ImageId>,
        stills: Stills,
        limit: usize,
    ) -> Result<Vec<PlacedImage>> {
        let after = after.unwrap_or(ImageId(uuid::Uuid::nil()));
        Ok(run!(
            self,
            load,
            images::table
                .inner_join(files::table)
                .filter(sql!("images.state = 'pending'").condition().and(images::id.gt(after)))
                .filter(files::directory_id.eq(directory).and(sql!({ SHOWN }).condition()))
                .filter(sql!({ stills.condition() }).condition())
                .order(images::id)
                .limit(limit as i64)
                .select(PlacedImage::as_select())
        )?)
    }
}

impl Tx {
    /// Makes `images` the only ones of `files`. Those that stay keep their BlurHash.
    pub async fn set_images(&mut self, files: &[FileId], images: Vec<Image>) -> Result<()> {
        let ids: Vec<_> = images.iter().map(|image| image.id).collect();
        self.keep_only_images(files, &ids).await?;
        self.add_images(images).await
    }

    /// Removes the images of `files`, except those that are `kept`.
    pub async fn keep_only_images(&mut self, files: &[FileId], kept: &[ImageId]) -> Result<()> {
        let kept: std::collections::HashSet<_> = kept.iter().collect();
        let mut outdated: Vec<ImageId> = run_for_keys!(self, load, files, |chunk| images::table
            .filter(images::file_id.eq_any(chunk))
            .select(images::id))?;
        outdated.retain(|id| !kept.contains(id));
        run_for_keys!(self, execute, outdated, |chunk| delete(
            images::table.filter(images::id.eq_any(chunk))
        ))
    }

    /// In one role, or in all.
    pub async fn forget_fetched_images(
        &mut self,
        items: &[ItemId],
        role: Option<ImageRole>,
    ) -> Result<()> {
        let role = role.map_or(sql!("role"), |role| role.to_string().into());
        run_for_keys!(self, execute, items, |chunk| sql!(
            "DELETE FROM files WHERE id IN (SELECT file_id FROM images WHERE item_id IN " {chunk}
            " AND role = " {role.clone()} " AND origin LIKE '{\"fetched%')"
        )
        .command())
    }

    /// Gives the broken images of these files another chance.
    pub async fn retry_images(&mut self, files: &[FileId]) -> Result<()> {
        run_for_keys!(self, execute, files, |chunk| update(images::table)
            .filter(images::file_id.eq_any(chunk).and(images::state.eq(FileState::Broken)))
            .set(images::state.eq(FileState::Pending)))
    }

    pub async fn add_images(&mut self, images: Vec<Image>) -> Result<()> {
        Ok(insert_rows!(self, images, |rows| insert_into(images::table)
            .values(rows)
            .on_conflict_do_nothing())?)
    }

    /// Records an image's BlurHash, or with `None` that its pixels cannot be read.
    pub async fn set_blur_hash(&mut self, image: ImageId, hash: Option<&str>) -> Result<()> {
        let state = if hash.is_some() { FileState::Ready } else { FileState::Broken };
        let change = (images::blur_hash.eq(hash), images::state.eq(state));
        run!(self, execute_prepared, update(images::table.find(image)).set(change))?;
        Ok(())
    }
}
