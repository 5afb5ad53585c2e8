mod outside;

pub use self::outside::*;
use crate::error::refuse;
use crate::prelude::*;
use crate::{Lock, check_name};

#[derive(Debug, Clone, PartialEq, Eq, Queryable, Selectable)]
#[diesel(table_name = users)]
pub struct User {
    pub id: UserId,
    pub name: String,
    pub is_admin: bool,
    pub email: Option<String>,
    /// The outside issuer that keeps this account, which then has no password here.
    pub issuer: Option<String>,
}

/// The form in which names are compared: people do not remember how they capitalised theirs.
pub fn login_of(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Conn {
    pub async fn users(&mut self) -> Result<Vec<User>> {
        let mut users: Vec<User> = run!(self, load, users::table.select(User::as_select()))?;
        users.sort_by_cached_key(|user| (login_of(&user.name), user.id));
        Ok(users)
    }

    /// The local user with this name, and their password hash.
    pub async fn user_named(&mut self, name: &str) -> Result<Option<(User, String)>> {
        if check_name("user", name).is_err() {
            return Ok(None);
        }
        Ok(run!(
            self,
            get_result,
            users::table
                .filter(users::login.eq(login_of(name)).and(users::issuer.is_null()))
                .select((User::as_select(), users::password_hash))
        )
        .optional()?)
    }

    pub async fn has_admin(&mut self) -> Result<bool> {
        let any_admin = diesel::dsl::exists(users::table.filter(users::is_admin));
        Ok(run!(self, get_result, diesel::select(any_admin))?)
    }
}

impl Tx {
    pub async fn add_user(
        &mut self,
        name: &str,
        password_hash: &str,
        is_admin: bool,
    ) -> Result<User> {
        let name = name.trim();
        check_name("user", name)?;
        self.lock(Lock::Accounts).await?;
        if self.user_named(name).await?.is_some() {
            refuse!("There is already a user called \"{name}\"; choose another name.");
        }
        let id = UserId::generate();
        run!(
            self,
            execute,
            insert_into(users::table).values((
                users::id.eq(id),
                users::name.eq(name),
                users::login.eq(login_of(name)),
                users::password_hash.eq(password_hash),
                users::is_admin.eq(is_admin),
            ))
        )?;
        Ok(User { id, name: name.to_owned(), is_admin, email: None, issuer: None })
    }

    /// Also ends every session and token of the user.
    pub async fn set_password(&mut self, user: UserId, password_hash: &str) -> Result<()> {
        self.lock(Lock::Accounts).await?;
        let change = users::password_hash.eq(password_hash);
        run!(self, execute, update(users::table.find(user)).set(change))?;
        run!(self, execute, delete(tokens::table.filter(tokens::user_id.eq(user))))?;
        Ok(())
    }

    /// Removes a user with all their data. Returns whether there was one.
    pub async fn remove_user(&mut self, user: UserId) -> Result<bool> {
        self.lock(Lock::Accounts).await?;
        let removed = run!(self, execute, delete(users::table.find(user)))? > 0;
        if !self.has_admin().await? {
            refuse!("The last admin cannot be removed; add another admin first.");
        }
        Ok(removed)
    }
}
