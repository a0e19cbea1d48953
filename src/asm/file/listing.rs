//! The listings that llvm-objdump prints.

/// The address in a comment such as `// 000000001600: BFA20004`.
pub fn address_in(comment: &str) -> Option<u64> {
    let (address, _) = comment.trim_start().strip_prefix("// ")?.split_once(": ")?;
    u64::from_str_radix(address, 16).ok().filter(|_| address.len() >= 12)
}
