//! Books and comics, their series, and the chapters of audiobooks.

use playhouse_model::{CreditRole, ImageRole};
use playhouse_store::Narrowing;

use super::artwork::{Image, first_image, images};
use super::media_files::{MediaFile, MediaFilePart, media_file_parts, media_files};
use super::metadata::{Metadata, metadata};
use super::opinions::{in_watchlist, rating};
use super::paging::*;
use super::people::{Person, first_credited};
use super::prelude::*;
use super::watch_status::{BookProgress, WatchStatus, watch_statuses};

item_types!(Series, Book, Chapter);

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
pub(super) enum ReadingDirection {
    Ltr,
    Rtl,
}

impl ReadingDirection {
    fn of(is_right_to_left: bool) -> Self {
        if is_right_to_left { Self::Rtl } else { Self::Ltr }
    }
}

impl Series {
    /// By volume and then number. Books without a place come last, by name.
    async fn in_reading_order(&self, ctx: &Context<'_>) -> Result<Vec<Book>> {
        let mut books: Vec<Book> = items(ctx, ChildrenOf(self.0.id)).await?;
        let place = |Book(book): &Book| {
            (
                if book.group_number == 0 { i32::MAX } else { book.group_number },
                book.series_index.unwrap_or(f64::MAX),
            )
        };
        books.sort_by(|a, b| place(a).partial_cmp(&place(b)).unwrap_or(std::cmp::Ordering::Equal));
        Ok(books)
    }
}

#[Object]
impl Series {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn name(&self) -> &str {
        &self.0.name
    }

    /// That of its first book.
    async fn author(&self, ctx: &Context<'_>) -> Result<Option<Person>> {
        first_credited(
            ctx,
            self.in_reading_order(ctx).await?.first().map(|book| book.0.id),
            CreditRole::Author,
        )
        .await
    }

    async fn start_year(&self) -> i32 {
        self.0.year
    }

    async fn books(&self, ctx: &Context<'_>) -> Result<Vec<Book>> {
        self.in_reading_order(ctx).await
    }

    async fn metadata(&self, ctx: &Context<'_>) -> Result<Option<Vec<Metadata>>> {
        metadata(ctx, &self.0).await
    }

    async fn images(&self, ctx: &Context<'_>) -> Result<Option<Vec<Image>>> {
        images(ctx, self.0.id).await
    }

    /// Its own, or else that of its first book.
    async fn cover(&self, ctx: &Context<'_>) -> Result<Option<Image>> {
        if let Some(own) = first_image(ctx, self.0.id, ImageRole::Cover).await? {
            return Ok(Some(own));
        }
        let Some(first) = self.in_reading_order(ctx).await?.into_iter().next() else {
            return Ok(None);
        };
        first_image(ctx, first.0.id, ImageRole::Cover).await
    }

    /// The caller's own choice, or else what the files say.
    async fn reading_direction(&self, ctx: &Context<'_>) -> Result<ReadingDirection> {
        let said = load(ctx, DescriptionsOf(self.0.id)).await?;
        let stated = ReadingDirection::of(said.iter().any(|said| said.content.is_right_to_left));
        Ok(self.user_reading_direction(ctx).await?.unwrap_or(stated))
    }

    async fn user_reading_direction(&self, ctx: &Context<'_>) -> Result<Option<ReadingDirection>> {
        let opinion = load_one(ctx, OpinionOf(self.0.id)).await?;
        Ok(opinion.and_then(|opinion| opinion.right_to_left).map(ReadingDirection::of))
    }
}

#[Object]
impl Book {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn name(&self) -> &str {
        &self.0.name
    }

    async fn title(&self) -> &str {
        &self.0.name
    }

    async fn release_year(&self) -> i32 {
        self.0.year
    }

    async fn author(&self, ctx: &Context<'_>) -> Result<Option<Person>> {
        first_credited(ctx, Some(self.0.id), CreditRole::Author).await
    }

    async fn series(&self, ctx: &Context<'_>) -> Result<Option<Series>> {
        item(ctx, self.0.parent_id).await
    }

    async fn series_index(&self) -> Option<f64> {
        self.0.series_index
    }

    async fn chapters(&self, ctx: &Context<'_>) -> Result<Option<Vec<Chapter>>> {
        items(ctx, ChildrenOf(self.0.id)).await.map(Some)
    }

    /// Its EPUB, PDF and comic files.
    async fn epub_files(&self, ctx: &Context<'_>) -> Result<Option<Vec<MediaFile>>> {
        media_files(ctx, self.0.id).await
    }

    async fn images(&self, ctx: &Context<'_>) -> Result<Option<Vec<Image>>> {
        images(ctx, self.0.id).await
    }

    async fn metadata(&self, ctx: &Context<'_>) -> Result<Option<Vec<Metadata>>> {
        metadata(ctx, &self.0).await
    }

    async fn rating(&self, ctx: &Context<'_>) -> Result<Option<i32>> {
        rating(ctx, self.0.id).await
    }

    async fn in_watchlist(&self, ctx: &Context<'_>) -> Result<bool> {
        in_watchlist(ctx, self.0.id).await
    }

    async fn watch_status(&self, ctx: &Context<'_>) -> Result<Option<Vec<WatchStatus>>> {
        watch_statuses(ctx, self.0.id).await
    }

    /// Null before the audiobook is begun and after it has ended.
    async fn resume_chapter(&self, ctx: &Context<'_>) -> Result<Option<Chapter>> {
        let state = load_one(ctx, StateOfBook(self.0.id)).await?;
        Ok(state.and_then(|state| state.resume_chapter().cloned()).map(Chapter))
    }

    async fn progress(&self, ctx: &Context<'_>) -> Result<Option<BookProgress>> {
        let state = load_one(ctx, StateOfBook(self.0.id)).await?;
        Ok(state.and_then(|state| state.progress()).map(BookProgress::from))
    }
}

#[Object]
impl Chapter {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn name(&self) -> &str {
        &self.0.name
    }

    /// Rises through the book, across discs and files.
    async fn number(&self, ctx: &Context<'_>) -> Result<i32> {
        let Some(book) = self.0.parent_id else { return Ok(self.0.number) };
        let numbers = load_one(ctx, ChapterNumbersOf(book)).await?;
        Ok(numbers.and_then(|numbers| numbers.get(&self.0.id).copied()).unwrap_or(self.0.number))
    }

    async fn author(&self, ctx: &Context<'_>) -> Result<Person> {
        first_credited(ctx, self.0.parent_id, CreditRole::Author)
            .await?
            .ok_or_else(|| ApiError::no_such("author"))
    }

    async fn book(&self, ctx: &Context<'_>) -> Result<Book> {
        required_item(ctx, self.0.parent_id).await
    }

    async fn metadata(&self, ctx: &Context<'_>) -> Result<Option<Vec<Metadata>>> {
        metadata(ctx, &self.0).await
    }

    async fn media_file(&self, ctx: &Context<'_>) -> Result<Option<Vec<MediaFile>>> {
        media_files(ctx, self.0.id).await
    }

    /// Where in its file the chapter lies.
    async fn media_file_parts(&self, ctx: &Context<'_>) -> Result<Option<Vec<MediaFilePart>>> {
        media_file_parts(ctx, self.0.id).await
    }

    async fn watch_status(&self, ctx: &Context<'_>) -> Result<Option<Vec<WatchStatus>>> {
        watch_statuses(ctx, self.0.id).await
    }
}

#[derive(Default)]
pub(super) struct BookQuery;

#[Object]
impl BookQuery {
    async fn books(
        &self,
        ctx: &Context<'_>,
        page: Option<i32>,
        size: Option<i32>,
        sorting: Option<SortingEnum>,
        sorting_order: Option<SortingOrder>,
        author_id: Option<ID>,
        library_id: Option<ID>,
    ) -> Result<Option<Page<Book>>> {
        let narrowing = narrowed(author_id, Narrowing::By)?;
        page_of_items(
            ctx,
            library_id,
            narrowing,
            order_or(Order::BY_NAME, sorting, sorting_order),
            window(page, size, 20),
        )
        .await
    }

    async fn series(
        &self,
        ctx: &Context<'_>,
        page: Option<i32>,
        size: Option<i32>,
        sorting: Option<SortingEnum>,
        sorting_order: Option<SortingOrder>,
        library_id: Option<ID>,
    ) -> Result<Option<Page<Series>>> {
        page_of_items(
            ctx,
            library_id,
            None,
            order_or(Order::BY_NAME, sorting, sorting_order),
            window(page, size, 20),
        )
        .await
    }

    async fn book_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Book>> {
        item_by_id(ctx, id).await
    }

    async fn series_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Series>> {
        item_by_id(ctx, id).await
    }

    async fn chapter_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Chapter>> {
        item_by_id(ctx, id).await
    }
}
