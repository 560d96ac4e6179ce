//! The `affray` command.

// Lua packages spend a tenth of their time less in it than in the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    affray_cli::run(std::env::args_os()).into()
}
