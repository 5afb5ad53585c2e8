//! Who is asking, and the one rule for what they may see.

use diesel::dsl;
use diesel::sql_types::{Bool, Nullable};
use itertools::Itertools;

use crate::User;
use crate::prelude::*;
use crate::tokens::hash_of;

/// A signed-in user. Only [`Conn::authenticate`] makes one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Viewer {
    pub user: User,
    pub token: TokenId,
    pub token_kind: TokenKind,
    pub sight: Sight,
}

/// The libraries that a user or a node may see. Only a valid token yields one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sight {
    libraries: Vec<LibraryId>,
}

/// A token's user, id, kind and parent, and one of the user's libraries.
type Grant = (User, TokenId, TokenKind, Option<TokenId>, Option<LibraryId>);
type Libraries<'a> = Among<'a, LibraryId>;
type Credited<'a> = dsl::Filter<
    credits::table,
    dsl::And<
        dsl::Eq<credits::person_id, items::id>,
        dsl::EqAny<credits::library_id, Libraries<'a>>,
    >,
>;
type Permitted<'a> = dsl::Or<
    dsl::EqAny<items::library_id, Libraries<'a>>,
    dsl::And<dsl::IsNull<items::library_id>, dsl::exists<Credited<'a>>>,
    Bool,
>;
type Closed<'a> = dsl::And<
    dsl::IsNotNull<directories::library_id>,
    dsl::NeAny<directories::library_id, Libraries<'a>>,
    Nullable<Bool>,
>;
type ClosedDirectories<'a> =
    dsl::Select<dsl::Filter<directories::table, Closed<'a>>, directories::id>;

impl std::ops::Deref for Viewer {
    type Target = Sight;

    fn deref(&self) -> &Sight {
        &self.sight
    }
}

impl Viewer {
    /// The same viewer, seeing no more than `library`.
    pub fn within(&self, library: LibraryId) -> Self {
        let libraries = self.may_see(library).then_some(library).into_iter().collect();
        Self { sight: Sight { libraries }, ..self.clone() }
    }
}

impl Sight {
    pub fn may_see(&self, library: LibraryId) -> bool {
        self.libraries.contains(&library)
    }

    /// The condition on `items` of every query that is made for a viewer. A person is seen
    /// through a library that credits them.
    pub(crate) fn permitted(&self) -> Permitted<'_> {
        let libraries = Among(&self.libraries);
        let credited = credits::table
            .filter(credits::person_id.eq(items::id).and(credits::library_id.eq_any(libraries)));
        items::library_id
            .eq_any(libraries)
            .or(items::library_id.is_null().and(dsl::exists(credited)))
    }

    /// The permitted items that have a file to play, themselves or below them.
    pub(crate) fn visible(&self) -> dsl::And<items::available, Permitted<'_>, Nullable<Bool>> {
        items::available.and(self.permitted())
    }

    /// The condition on `files` for what they say of a person, who may be in hidden libraries too.
    /// It names the closed directories, as SQLite would start from all files of the open ones.
    pub(crate) fn may_hear_from_file(
        &self,
    ) -> dsl::NeAny<files::directory_id, ClosedDirectories<'_>> {
        let library = directories::library_id;
        let closed = directories::table
            .filter(library.is_not_null().and(library.ne_all(Among(&self.libraries))));
        files::directory_id.ne_all(closed.select(directories::id))
    }

    pub fn libraries(&self) -> &[LibraryId] {
        &self.libraries
    }
}

impl Conn {
    /// The viewer that a token's secret stands for, if it is valid.
    pub async fn authenticate(&mut self, secret: &str) -> Result<Option<Viewer>> {
        let valid =
            tokens::secret_hash.eq(hash_of(secret)).and(tokens::expires_at.gt(Timestamp::now()));
        let granted = library_grants::table.filter(
            library_grants::user_id.eq(users::id).and(library_grants::library_id.eq(libraries::id)),
        );
        let is_open = libraries::visible_to_all.or(users::is_admin).or(dsl::exists(granted));
        // One statement, as every request begins with it: a row for each library.
        let rows: Vec<Grant> = run!(
            self,
            load,
            (tokens::table.inner_join(users::table).left_join(libraries::table.on(is_open)))
                .filter(valid)
                .select((
                    User::as_select(),
                    tokens::id,
                    tokens::kind,
                    tokens::parent_id,
                    libraries::id.nullable()
                ))
        )?;
        let libraries = rows.iter().filter_map(|(.., library)| *library).sorted().collect();
        let (user, token, token_kind) = match rows.into_iter().next() {
            // Access tokens come and go, while the viewer stays the same.
            Some((user, _, TokenKind::Access, Some(grant), _)) => (user, grant, TokenKind::Grant),
            Some((user, token, kind, ..)) => (user, token, kind),
            None => return Ok(None),
        };
        Ok(Some(Viewer { user, token, token_kind, sight: Sight { libraries } }))
    }

    /// A running node sees every library. It has checked its own viewer before it asks.
    pub async fn authenticate_node(
        &mut self,
        secret: &str,
        permit: Option<crate::Permit>,
    ) -> Result<Option<Sight>> {
        if !self.is_from_node(secret, permit).await? {
            return Ok(None);
        }
        Ok(Some(Sight { libraries: run!(self, load, libraries::table.select(libraries::id))? }))
    }
}
