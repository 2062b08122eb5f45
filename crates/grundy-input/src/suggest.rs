/// "; did you mean `x`?" for the known name nearest to `name`, or nothing if none is near.
pub fn did_you_mean<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let name = name.to_lowercase();
    let length = name.chars().count();
    let distance = |known: &str| {
        let known = known.to_lowercase();
        if known.chars().count().abs_diff(length) > 8 {
            return None;
        }
        let edits = strsim::osa_distance(&name, &known);
        let begins = length >= 3 && (known.starts_with(&name) || name.starts_with(&known));
        (edits <= (length + 1) / 3 || edits == 0 || begins && known.len() >= 3).then_some(edits)
    };
    let near = known.into_iter().filter_map(|known| Some((distance(known.as_ref())?, known)));
    match near.min_by_key(|&(edits, _)| edits) {
        Some((_, known)) => format!("; did you mean `{}`?", known.as_ref()),
        None => String::new(),
    }
}
