//! Who is asking, and the one rule for what they may see.

use diesel::sql_types::{Bool, Nullable};
use diesel::{IntoSql, dsl};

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

type Libraries<'a> = &'a [LibraryId];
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
type OpenDirectory<'a> = dsl::Or<
    dsl::EqAny<directories::library_id, Libraries<'a>>,
    dsl::IsNull<directories::library_id>,
>;
type Directories<'a> =
    dsl::Select<dsl::Filter<directories::table, OpenDirectory<'a>>, directories::id>;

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
        let libraries = self.libraries.as_slice();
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
    pub(crate) fn may_hear_from_file(&self) -> dsl::EqAny<files::directory_id, Directories<'_>> {
        let library = directories::library_id;
        let open = directories::table
            .filter(library.eq_any(self.libraries.as_slice()).or(library.is_null()));
        files::directory_id.eq_any(open.select(directories::id))
    }

    pub fn libraries(&self) -> Libraries<'_> {
        &self.libraries
    }
}

impl Conn {
    /// The viewer that a token's secret stands for, if it is valid.
    pub async fn authenticate(&mut self, secret: &str) -> Result<Option<Viewer>> {
        let valid =
            tokens::secret_hash.eq(hash_of(secret)).and(tokens::expires_at.gt(Timestamp::now()));
        let found: Option<(User, TokenId, TokenKind, Option<TokenId>)> = run!(
            self,
            get_result,
            tokens::table.inner_join(users::table).filter(valid).select((
                User::as_select(),
                tokens::id,
                tokens::kind,
                tokens::parent_id
            ))
        )
        .optional()?;
        let (user, token, token_kind) = match found {
            // Access tokens come and go, while the viewer stays the same.
            Some((user, _, TokenKind::Access, Some(grant))) => (user, grant, TokenKind::Grant),
            Some((user, token, kind, _)) => (user, token, kind),
            None => return Ok(None),
        };

        let granted = library_grants::table
            .filter(library_grants::user_id.eq(user.id))
            .select(library_grants::library_id);
        let open_to_user = libraries::visible_to_all
            .or(libraries::id.eq_any(granted))
            .or(user.is_admin.into_sql::<Bool>());
        let libraries = run!(
            self,
            load,
            libraries::table.filter(open_to_user).order(libraries::id).select(libraries::id)
        )?;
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
