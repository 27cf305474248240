use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut total = 0i64;
    for x in text.split_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap()) {
        total += x;
    }
    println!("{}", total);
}
