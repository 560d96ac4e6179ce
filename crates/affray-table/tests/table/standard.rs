//! The standard generals, as the benchmarks and the tests load them.

use std::sync::Arc;

use affray_core::{Report, Source};
use affray_gts::Pack;
use affray_table::{Catalog, Table};

macro_rules! generals {
    ($($file:literal),*) => {
        vec![$(Source::new($file, include_str!(concat!("../../../../packs/table/", $file)))),*]
    };
}

/// The standard cards and generals, and a file of content on top.
pub fn compile(more: &str) -> Result<Catalog, Report> {
    let generals = Pack { sources: generals!["people.gts", "qun.gts", "shu.gts", "wei.gts", "wu.gts"] };
    Catalog::compile(&[generals, Pack { sources: vec![Source::new("more.gts", more)] }])
}

pub fn rules(more: &str) -> Arc<Table> {
    Arc::new(compile(more).unwrap_or_else(|report| panic!("{report}")).link(None).unwrap())
}
