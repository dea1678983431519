//! Signed, expiring tokens that tell `kineo serve` who is watching.

use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;

use crate::{Error, Result, keys, time};

const SHORTEST_SECRET: usize = 32;
const LONGEST_TOKEN: usize = 4096;

/// Mints and checks tokens with a secret that the game's servers share with the viewer's. A token is a JSON Web Token
/// signed with HS256, whose claims are `sub`, `rank` and `exp`.
///
/// ```
/// let tokens = kineo_store::Tokens::new(b"at least thirty-two random bytes")?;
/// let token = tokens.mint("user-17", 100, std::time::Duration::from_secs(3600))?;
/// assert_eq!(tokens.verify(&token)?.rank, 100);
/// let link = format!("https://replays.example.com/#token={token}");
/// # Ok::<(), kineo_store::Error>(())
/// ```
#[derive(Clone)]
pub struct Tokens(Hmac<Sha256>);

impl std::fmt::Debug for Tokens {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Tokens")
    }
}

/// Whom a token names.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bearer {
    /// As in replays' labels.
    pub account: String,
    /// What `[roles]` compares.
    pub rank: u32,
}

fn now() -> f64 {
    time::millis(SystemTime::now()) as f64 / 1e3
}

impl Tokens {
    /// With this secret.
    ///
    /// # Errors
    /// [`Error::Usage`] if it has under 32 bytes.
    pub fn new(secret: &[u8]) -> Result<Self> {
        let key = Hmac::new_from_slice(secret).ok().filter(|_| secret.len() >= SHORTEST_SECRET);
        key.map(Tokens).ok_or_else(|| Error::Usage(format!("a secret needs at least {SHORTEST_SECRET} random bytes")))
    }

    /// With the secret in `KINEO_SECRET`.
    ///
    /// # Errors
    /// [`Error::Usage`] if it is missing or short.
    pub fn from_env() -> Result<Self> {
        Tokens::new(std::env::var("KINEO_SECRET").unwrap_or_default().as_bytes()).map_err(|_| {
            Error::Usage("set KINEO_SECRET to at least 32 random characters, as from `openssl rand -hex 32`".into())
        })
    }

    /// A token for an account and its rank. It cannot be taken back, so keep its `lifetime` short.
    ///
    /// # Errors
    /// [`Error::Usage`] unless the account has 1 to 256 bytes.
    pub fn mint(&self, account: &str, rank: u32, lifetime: Duration) -> Result<String> {
        keys::check_name("an account", account).map_err(Error::Usage)?;
        let claims = json!({ "sub": account, "rank": rank, "exp": (now() + lifetime.as_secs_f64()) as u64 });
        let signed = [r#"{"alg":"HS256","typ":"JWT"}"#, &claims.to_string()].map(|part| BASE64.encode(part)).join(".");
        Ok(format!("{signed}.{}", BASE64.encode(self.0.clone().chain_update(&signed).finalize().into_bytes())))
    }

    /// Whom a token names.
    ///
    /// # Errors
    /// [`Error::Usage`] if it was not signed with this secret, or has expired.
    pub fn verify(&self, token: &str) -> Result<Bearer> {
        let refuse = |cause: &str| Error::Usage(format!("the token {cause}"));
        // Its header is signed but never read, so a token has no say in how it is checked.
        let claims = Some(token).filter(|token| token.len() <= LONGEST_TOKEN).and_then(|token| {
            let (signed, signature) = token.rsplit_once('.')?;
            self.0.clone().chain_update(signed).verify_slice(&BASE64.decode(signature).ok()?).ok()?;
            serde_json::from_slice::<Value>(&BASE64.decode(signed.split_once('.')?.1).ok()?).ok()
        });
        let claims = claims.ok_or_else(|| refuse("is missing, or is not signed with this server's secret"))?;
        let rank = claims["rank"].as_u64().and_then(|rank| rank.try_into().ok());
        match (claims["sub"].as_str(), rank, claims["exp"].as_f64()) {
            (_, _, Some(expiry)) if expiry <= now() => Err(refuse("has expired")),
            (Some(account), Some(rank), Some(_)) if !account.is_empty() => Ok(Bearer { account: account.into(), rank }),
            _ => Err(refuse("needs a text `sub`, a whole `rank` and an `exp`")),
        }
    }
}
