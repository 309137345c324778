// rapidfuzz-cpp as a contender in the MCS benchmark. `benches/mcs/main.rs` describes the protocol.

#include <rapidfuzz/distance/Indel.hpp>
#include <rapidfuzz/distance/LCSseq.hpp>

#include <bit>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <functional>
#include <iostream>
#include <memory>
#include <span>
#include <string>
#include <tuple>
#include <vector>

namespace {

// The cutoff of the `Nearest` task. The Rust contenders have the same.
constexpr size_t max_distance = 4;

// Takes answers, and hashes them if they are to be checked.
struct Answers {
    bool checked;
    uint64_t hash = 0;

    void take(std::span<const size_t> answers) {
        asm volatile("" : : "r"(answers.data()) : "memory");
        if (checked)
            for (size_t answer : answers) hash = hash * 1000003 + answer;
    }
    void take(size_t answer) { take(std::span(&answer, 1)); }
};

using Job = std::function<void(Answers&)>;
template <class T> using Side = std::vector<std::vector<T>>;

// The items of one lane width, and where they stand in the input.
template <int Width> struct Bucket {
    std::vector<size_t> indices, lengths;
    rapidfuzz::experimental::MultiLCSseq<Width> scorer;

    template <class T> static std::vector<size_t> select(const Side<T>& items) {
        std::vector<size_t> indices;
        for (size_t i = 0; i < items.size(); ++i)
            if (items[i].size() <= Width && (Width == 8 || items[i].size() > Width / 2)) indices.push_back(i);
        return indices;
    }

    template <class T> explicit Bucket(const Side<T>& items) : indices(select(items)), scorer(indices.size()) {
        for (size_t i : indices) scorer.insert(items[i]);
        lengths.resize(scorer.result_count());
    }

    template <class T> void run(const std::vector<T>& query, auto&& take) {
        if (indices.empty()) return;
        scorer.similarity(lengths.data(), lengths.size(), query);
        take(indices, lengths);
    }
};

// Prepared items, each in the narrowest lane that holds it. Longer ones meet a cached query.
template <class T> struct Lanes {
    const Side<T>& items;
    std::tuple<Bucket<8>, Bucket<16>, Bucket<32>, Bucket<64>> buckets;
    std::vector<size_t> long_indices, long_lengths;

    explicit Lanes(const Side<T>& items) : items(items), buckets(items, items, items, items) {
        for (size_t i = 0; i < items.size(); ++i)
            if (items[i].size() > 64) long_indices.push_back(i);
    }

    void run(const std::vector<T>& query, auto&& take) {
        std::apply([&](auto&... bucket) { (bucket.run(query, take), ...); }, buckets);
        if (long_indices.empty()) return;
        rapidfuzz::CachedLCSseq<T> cached(query);
        long_lengths.clear();
        for (size_t i : long_indices) long_lengths.push_back(cached.similarity(items[i]));
        take(long_indices, long_lengths);
    }
};

// What a caller can do for similar inputs: widen a cutoff until it is met.
template <class T> size_t doubling_length(const std::vector<T>& a, const std::vector<T>& b) {
    size_t shorter = std::min(a.size(), b.size());
    for (size_t misses = 32; misses < shorter; misses *= 2)
        if (size_t length = rapidfuzz::lcs_seq_similarity(a, b, shorter - misses)) return length;
    return rapidfuzz::lcs_seq_similarity(a, b);
}

// Text as UTF-8. The library reads code points, so a caller must decode it first.
std::string encode(const std::vector<uint32_t>& points) {
    std::string text;
    for (uint32_t point : points) {
        int rest = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
        text += static_cast<char>((rest ? 0xFF80 >> rest : 0) | point >> 6 * rest);
        while (rest--) text += static_cast<char>(0x80 | (point >> 6 * rest & 0x3F));
    }
    return text;
}

void decode(const std::string& text, std::vector<uint32_t>& points) {
    points.clear();
    for (uint8_t byte : text) {
        if (byte >> 6 == 2) points.back() = points.back() << 6 | (byte & 0x3F);
        else points.push_back(byte & 0x7F >> std::countl_one(byte));
    }
}

template <class T> Job each_pair(const Side<T>& a, const Side<T>& b, bool is_text, auto length) {
    if constexpr (sizeof(T) == 4)
        if (is_text) {
            std::vector<std::pair<std::string, std::string>> texts;
            for (size_t i = 0; i < a.size(); ++i) texts.emplace_back(encode(a[i]), encode(b[i]));
            return [texts, length](Answers& answers) {
                std::vector<T> x, y;
                for (auto& pair : texts) {
                    decode(pair.first, x);
                    decode(pair.second, y);
                    answers.take(length(x, y));
                }
            };
        }
    return [&a, &b, length](Answers& answers) {
        for (size_t i = 0; i < a.size(); ++i) answers.take(length(a[i], b[i]));
    };
}

template <class T> Job cached_job(const std::string& task, const Side<T>& a, const Side<T>& b) {
    if (task == "Nearest")
        return [&](Answers& answers) {
            for (auto& query : a) {
                rapidfuzz::CachedIndel<T> cached(query);
                size_t near = 0;
                for (auto& item : b) near += cached.distance(item, max_distance) <= max_distance;
                answers.take(near);
            }
        };
    return [&, triangle = task == "AllPairs"](Answers& answers) {
        std::vector<size_t> row(b.size());
        for (size_t q = 0; q < a.size(); ++q) {
            rapidfuzz::CachedLCSseq<T> cached(a[q]);
            size_t end = triangle ? q : b.size();
            for (size_t i = 0; i < end; ++i) row[i] = cached.similarity(b[i]);
            answers.take(std::span(row).first(end));
        }
    };
}

template <class T> Job lanes_job(const std::string& task, const Side<T>& a, const Side<T>& b) {
    if (task == "Prepare") return [&](Answers& answers) { answers.take(Lanes<T>(b).items.size()); };
    auto lanes = std::make_shared<Lanes<T>>(b);
    if (task == "Nearest")
        return [&, lanes](Answers& answers) {
            for (auto& query : a) {
                size_t near = 0;
                lanes->run(query, [&](auto& indices, auto& lengths) {
                    for (size_t k = 0; k < indices.size(); ++k)
                        near += query.size() + b[indices[k]].size() - 2 * lengths[k] <= max_distance;
                });
                answers.take(near);
            }
        };
    // Results are put in input order only for checking, which favours this side.
    return [&, lanes, triangle = task == "AllPairs"](Answers& answers) {
        std::vector<size_t> row(b.size());
        for (size_t q = 0; q < a.size(); ++q) {
            lanes->run(a[q], [&](auto& indices, auto& lengths) {
                if (!answers.checked) return answers.take(lengths);
                for (size_t k = 0; k < indices.size(); ++k) row[indices[k]] = lengths[k];
            });
            answers.take(std::span(row).first(triangle ? q : b.size()));
        }
    };
}

template <class T>
Job job(const std::string& way, const std::string& task, bool is_text, const Side<T>& a, const Side<T>& b) {
    if (way == "cached") return cached_job(task, a, b);
    if (way == "lanes") return lanes_job(task, a, b);
    if (task == "Cutoff")
        return each_pair(a, b, is_text, [](auto& x, auto& y) {
            return rapidfuzz::lcs_seq_similarity(x, y, std::min(x.size(), y.size()) * 9 / 10);
        });
    if (task == "Align" || task == "Leftmost")
        return each_pair(a, b, is_text, [hint = way == "doubling" ? 64 : SIZE_MAX](auto& x, auto& y) {
            return (x.size() + y.size() - rapidfuzz::lcs_seq_editops(x, y, hint).size()) / 2;
        });
    if (way == "doubling") return each_pair(a, b, is_text, [](auto& x, auto& y) { return doubling_length(x, y); });
    return each_pair(a, b, is_text, [](auto& x, auto& y) { return rapidfuzz::lcs_seq_similarity(x, y); });
}

// The next word, or 0 at the end of the input.
uint32_t read_word() {
    uint32_t word;
    return std::fread(&word, sizeof word, 1, stdin) == 1 ? word : 0;
}

template <class T> Side<T> read_side() {
    Side<T> side(read_word());
    for (auto& sequence : side) {
        sequence.resize(read_word());
        for (T& symbol : sequence) symbol = static_cast<T>(read_word());
    }
    return side;
}

// The most memory that this process has held, in KiB, or 0 if the system does not say.
size_t peak_kib() {
    std::ifstream status("/proc/self/status");
    size_t kib = 0;
    for (std::string word; status >> word;)
        if (word == "VmHWM:") status >> kib;
    return kib;
}

template <class T> void serve(const std::string& way, const std::string& task, bool is_text) {
    Side<T> a = read_side<T>(), b = read_side<T>();
    Job run = job(way, task, is_text, a, b);
    size_t before = peak_kib();
    Answers checked{true}, unchecked{false};
    run(checked);
    std::cout << checked.hash << '\n' << std::max(peak_kib(), before) - before << std::endl;
    while (uint32_t runs = read_word()) {
        auto start = std::chrono::steady_clock::now();
        while (runs--) run(unchecked);
        std::cout << std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count() << std::endl;
    }
}

} // namespace

// Arguments: --serve WAY TASK SYMBOLS
int main(int argc, char** argv) {
    if (argc != 5) return 2;
    std::string symbols = argv[4];
    if (symbols == "Bytes") serve<uint8_t>(argv[2], argv[3], false);
    else serve<uint32_t>(argv[2], argv[3], symbols == "Utf8");
}
