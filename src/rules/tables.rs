//! A short way to declare the rules' many tables of figures.

/// Declares plain tables of figures, all of whose fields are public.
macro_rules! tables {
    ($($(#[$table_meta:meta])* $table:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $(#[$table_meta])*
        pub struct $table { $($(#[$meta])* pub $field: $type,)* }
    )*};
}
pub(super) use tables;
