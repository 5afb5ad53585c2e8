use anyhow::{Context, Result, ensure};
use playhouse_api::password;
use playhouse_model::TokenKind;
use playhouse_store::{Tx, User};

use crate::cli::{AccountFlags, StoreFlags, UserCommand};
use crate::data_folder::open_store;
use crate::settings::Settings;

pub async fn run(command: UserCommand) -> Result<()> {
    match command {
        UserCommand::Add { admin, account: AccountFlags { name, password_stdin, store } } => {
            let hash = password::hash(&read_password(password_stdin)?).await?;
            let mut tx = begin(store).await?;
            let user = tx.add_user(&name, &hash, admin).await?;
            tx.commit().await?;
            println!("Added the {} {}.", if admin { "admin" } else { "user" }, user.name);
        }
        UserCommand::Password(AccountFlags { name, password_stdin, store }) => {
            let hash = password::hash(&read_password(password_stdin)?).await?;
            let mut tx = begin(store).await?;
            let user = find(&mut tx, &name).await?;
            tx.set_password(user.id, &hash).await?;
            tx.commit().await?;
            println!("Changed the password of {}.", user.name);
        }
        UserCommand::Token { name, store } => {
            let mut tx = begin(store).await?;
            let user = find(&mut tx, &name).await?;
            let issued = tx.issue_token(user.id, TokenKind::Api, "Command line", None).await?;
            tx.commit().await?;
            println!("{}", issued.secret);
        }
    }
    Ok(())
}

async fn begin(flags: StoreFlags) -> Result<Tx> {
    Ok(open_store(&Settings::of_store(flags)?).await?.write().await?)
}

async fn find(tx: &mut Tx, name: &str) -> Result<User> {
    let user = tx.user_named(name).await?.map(|(user, _)| user);
    user.with_context(|| {
        format!(
            "There is no user called \"{name}\"; check the name and --data, or add the user first."
        )
    })
}

fn read_password(from_stdin: bool) -> Result<String> {
    if from_stdin {
        return Ok(std::io::stdin().lines().next().transpose()?.unwrap_or_default());
    }
    let ask = |prompt| {
        rpassword::prompt_password(prompt)
            .ok()
            .context("There is no terminal to ask for a password on; use --password-stdin.")
    };
    let password = ask("Password: ")?;
    ensure!(password == ask("Again: ")?, "The two passwords differ; try again.");
    Ok(password)
}
