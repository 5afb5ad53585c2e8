//! What can be typed after `playhouse`.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Args, Parser, Subcommand};
use playhouse_model::LibraryKind;

use crate::settings::{LibraryFolder, library_kind};

const EXAMPLES: &str = "\
Examples:
  playhouse serve --library movies=/media/films --library music=/media/music
      Serves two folders, and prints the link with which you make the first admin.
  playhouse doctor
      Says what is missing or cannot be reached, and how to fix it.
  playhouse backup /mnt/spare/playhouse-backup
      Saves accounts, progress and the catalogue while the server runs.

Media folders are only ever read. `playhouse COMMAND --help` lists a command's flags. They outrank
the PLAYHOUSE_* variables, which outrank the settings file.";

/// A media server for films, shows, music, books, comics and podcasts.
#[derive(Parser)]
#[command(name = "playhouse", version, after_help = EXAMPLES)]
pub enum Command {
    /// Scan the libraries, watch them for changes, and serve the web UI and the API
    Serve {
        /// The address to listen on [default: 127.0.0.1:8080]
        #[arg(long, value_name = "ADDR", env = "PLAYHOUSE_LISTEN")]
        listen: Option<String>,
        #[command(flatten)]
        node: NodeFlags,
    },
    /// Scan the libraries, say what was found, and stop
    Scan(NodeFlags),
    /// Manage accounts, also beside a running server
    #[command(subcommand)]
    User(UserCommand),
    /// Check ffmpeg, encoders, Tesseract, folders, database and broker, and say how to fix each
    Doctor(NodeFlags),
    /// Save the database, fetched artwork, subtitles and podcasts, also beside a running server
    Backup {
        /// A folder to make, or one that is empty
        folder: PathBuf,
        #[command(flatten)]
        store: StoreFlags,
    },
    /// Bring a backup back, to a data folder without a database or to an empty PostgreSQL one
    Restore {
        /// The folder that `playhouse backup` has made
        folder: PathBuf,
        #[command(flatten)]
        store: StoreFlags,
    },
    /// Move from the embedded database to PostgreSQL
    #[command(subcommand)]
    Db(DbCommand),
    /// Show how library-relative paths are read
    Explain {
        /// One line of JSON for each path
        #[arg(long)]
        json: bool,
        /// movies, shows, music, books or comics
        #[arg(long, value_parser = library_kind)]
        kind: LibraryKind,
        /// A file's path below its library's folder. The file need not exist
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Print the GraphQL schema
    Schema,
    /// Print the script with which a shell completes commands and flags
    Completions { shell: clap_complete::Shell },
    /// Reads one PDF or archive for a running node, which can then outlive whatever the file does
    #[command(hide = true)]
    ReadBook {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
}

#[derive(Subcommand)]
pub enum UserCommand {
    /// Add a user
    Add {
        /// Let the user manage the server and see every library
        #[arg(long)]
        admin: bool,
        #[command(flatten)]
        account: AccountFlags,
    },
    /// Give a user a new password, and end their sessions and tokens
    Password(AccountFlags),
    /// Print a new bearer token for a user
    Token {
        /// The name that the user signs in with
        name: String,
        #[command(flatten)]
        store: StoreFlags,
    },
}

#[derive(Subcommand)]
pub enum DbCommand {
    /// Copy the embedded database in --data to the empty PostgreSQL database at --database-url
    Copy(StoreFlags),
}

#[derive(Args)]
pub struct AccountFlags {
    /// The name that the user signs in with
    pub name: String,
    /// Read the password from standard input, and do not ask for it
    #[arg(long)]
    pub password_stdin: bool,
    #[command(flatten)]
    pub store: StoreFlags,
}

#[derive(Args, Default)]
pub struct StoreFlags {
    /// A settings file in TOML
    #[arg(long, value_name = "FILE", env = "PLAYHOUSE_CONFIG")]
    pub config: Option<PathBuf>,
    /// The folder for the database and the cache [default: playhouse in the user's data folder]
    #[arg(long, value_name = "DIR", env = "PLAYHOUSE_DATA")]
    pub data: Option<PathBuf>,
    /// A PostgreSQL database to use in place of the embedded one
    #[arg(long, value_name = "URL", env = "PLAYHOUSE_DATABASE_URL", hide_env_values = true)]
    pub database_url: Option<String>,
}

#[derive(Args, Default)]
pub struct NodeFlags {
    #[command(flatten)]
    pub store: StoreFlags,
    /// Add a folder of movies, shows, music, books or comics; repeatable
    #[arg(long, value_name = "KIND=PATH", env = "PLAYHOUSE_LIBRARY")]
    pub library: Vec<LibraryFolder>,
    /// When to scan all libraries, as a cron expression [default: "0 3 * * *"]
    #[arg(long, value_name = "CRON", env = "PLAYHOUSE_SCAN_SCHEDULE")]
    pub scan_schedule: Option<String>,
    /// When to prepare what users will continue with [default: "15 * * * *"]
    #[arg(long, value_name = "CRON", env = "PLAYHOUSE_PRE_TRANSCODE_SCHEDULE")]
    pub pre_transcode_schedule: Option<String>,
    /// How often to scan folders that cannot be watched [default: 30]
    #[arg(long, value_name = "SECONDS", env = "PLAYHOUSE_POLL_SECONDS")]
    pub poll_seconds: Option<NonZeroU32>,
    /// The most disk that transcoded segments may take [default: 2048]
    #[arg(long, value_name = "MIB", env = "PLAYHOUSE_CACHE_MIB")]
    pub cache_mib: Option<u32>,
    /// How others reach this node [default: clients keep the address that they used, and other nodes get the listen address]
    #[arg(long, env = "PLAYHOUSE_URL")]
    pub url: Option<String>,
    /// Believe the X-Forwarded-For of a proxy at this address or in this network; repeatable
    #[arg(long, value_name = "ADDRESS", env = "PLAYHOUSE_TRUSTED_PROXY", value_delimiter = ',')]
    pub trusted_proxy: Vec<String>,
    /// What apps call this server [default: Playhouse]
    #[arg(long, value_name = "NAME", env = "PLAYHOUSE_SERVER_NAME")]
    pub server_name: Option<String>,
    /// The ffmpeg program, with ffprobe beside it [default: ffmpeg on the PATH]
    #[arg(long, value_name = "FILE", env = "PLAYHOUSE_FFMPEG")]
    pub ffmpeg: Option<PathBuf>,
    /// Call no outside service
    #[arg(long, env = "PLAYHOUSE_OFFLINE", value_parser = BoolishValueParser::new())]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    pub offline: Option<bool>,
    #[command(flatten)]
    pub cluster: ClusterFlags,
    #[command(flatten)]
    pub outside: OutsideFlags,
    #[command(flatten)]
    pub sign_in: SignInFlags,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Cluster")]
pub struct ClusterFlags {
    /// The RabbitMQ broker of a cluster
    #[arg(long, value_name = "URL", env = "PLAYHOUSE_AMQP_URL", hide_env_values = true)]
    pub amqp_url: Option<String>,
    /// Leave jobs to helper nodes: TRANSCODE, DETECT_SEGMENTS, SUBTITLES or all
    #[arg(long, value_name = "JOB,...", env = "PLAYHOUSE_OFFLOAD")]
    pub offload: Vec<String>,
    /// Do jobs for another node's directory; repeatable [default: all three jobs]
    #[arg(
        long,
        value_name = "DIRECTORY[=JOB,...]",
        env = "PLAYHOUSE_HELP_WITH",
        value_delimiter = ';'
    )]
    pub help_with: Vec<String>,
    /// This node's name [default: the host's name at the first start]
    #[arg(long, value_name = "NAME", env = "PLAYHOUSE_NODE")]
    pub node: Option<String>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Metadata, podcasts and search")]
pub struct OutsideFlags {
    /// A language to fetch descriptions in, such as nl or pt-BR; repeatable, best first [default: en]
    #[arg(long, value_name = "CODE", env = "PLAYHOUSE_LANGUAGE", value_delimiter = ',')]
    pub language: Vec<String>,
    /// An API key or read access token of TMDB [default: TVmaze and Wikipedia are used]
    #[arg(long, value_name = "KEY", env = "PLAYHOUSE_TMDB_KEY", hide_env_values = true)]
    pub tmdb_key: Option<String>,
    /// Your email address or website, for which Wikipedia and Open Library answer faster
    #[arg(long, value_name = "ADDRESS", env = "PLAYHOUSE_CONTACT")]
    pub contact: Option<String>,
    /// Reach a service at another address, such as musicbrainz=http://mirror/ws/2; repeatable
    #[arg(long, value_name = "NAME=URL", env = "PLAYHOUSE_SERVICE_URL", value_delimiter = ',')]
    #[arg(hide_env_values = true)]
    pub service_url: Vec<String>,
    /// Let feeds and providers name this private host; repeatable
    #[arg(long, value_name = "HOST[:PORT]", env = "PLAYHOUSE_ALLOW_HOST", value_delimiter = ',')]
    pub allow_host: Vec<String>,
    /// When to read podcast feeds [default: "5 * * * *"]
    #[arg(long, value_name = "CRON", env = "PLAYHOUSE_PODCAST_SCHEDULE")]
    pub podcast_schedule: Option<String>,
    /// How many of each podcast's newest episodes are downloaded [default: 3]
    #[arg(long, value_name = "COUNT", env = "PLAYHOUSE_PODCAST_DOWNLOADS")]
    pub podcast_downloads: Option<u32>,
    /// The largest episode that is downloaded [default: 2048]
    #[arg(long, value_name = "MIB", env = "PLAYHOUSE_PODCAST_MIB")]
    pub podcast_mib: Option<u32>,
    /// A Typesense server to search with, in place of the embedded index
    #[arg(long, value_name = "URL", env = "PLAYHOUSE_TYPESENSE_URL")]
    pub typesense_url: Option<String>,
    /// Its API key
    #[arg(long, value_name = "KEY", env = "PLAYHOUSE_TYPESENSE_KEY", hide_env_values = true)]
    pub typesense_key: Option<String>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Sign-in")]
pub struct SignInFlags {
    /// Let an app return to this address after signing in; repeatable
    #[arg(long, value_name = "URI", env = "PLAYHOUSE_REDIRECT_URI")]
    pub redirect_uri: Vec<String>,
    /// How long an app's access token lasts [default: 3600]
    #[arg(long, value_name = "SECONDS", env = "PLAYHOUSE_ACCESS_TOKEN_SECONDS")]
    pub access_token_seconds: Option<NonZeroU32>,
    /// An outside OpenID Connect issuer to sign in with
    #[arg(long, value_name = "URL", env = "PLAYHOUSE_OIDC_ISSUER")]
    pub oidc_issuer: Option<String>,
    /// What the sign-in page calls that issuer [default: its host]
    #[arg(long, value_name = "NAME", env = "PLAYHOUSE_OIDC_NAME")]
    pub oidc_name: Option<String>,
    /// The public client at that issuer [default: ister]
    #[arg(long, value_name = "ID", env = "PLAYHOUSE_OIDC_CLIENT_ID")]
    pub oidc_client_id: Option<String>,
    /// The audience that its access tokens must name [default: any token of the client]
    #[arg(long, value_name = "NAME", env = "PLAYHOUSE_OIDC_AUDIENCE")]
    pub oidc_audience: Option<String>,
    /// The one claim that holds roles, such as realm_access.roles [default: all the usual ones]
    #[arg(long, value_name = "PATH", env = "PLAYHOUSE_OIDC_ROLES_CLAIM")]
    pub oidc_roles_claim: Option<String>,
    /// The role that lets someone in, or * for everyone [default: user]
    #[arg(long, value_name = "ROLE", env = "PLAYHOUSE_OIDC_USER_ROLE")]
    pub oidc_user_role: Option<String>,
    /// The role that makes an admin [default: admin]
    #[arg(long, value_name = "ROLE", env = "PLAYHOUSE_OIDC_ADMIN_ROLE")]
    pub oidc_admin_role: Option<String>,
}
