// rapidfuzz-cpp and WFA2 as contenders in the MCS benchmark. `benches/mcs/main.rs` describes the protocol.

#include <rapidfuzz/distance/Indel.hpp>
#include <rapidfuzz/distance/LCSseq.hpp>

extern "C" {
#include <utils/commons.h>
#include <wavefront/wfa.h>
}

#include <algorithm>
#include <array>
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

// Items that share a lane width, and where they stand in the input.
template <int Width> struct Bucket {
    std::vector<uint32_t> indices;
    rapidfuzz::experimental::MultiLCSseqShort<Width> scorer;

    template <class T>
    Bucket(const Side<T>& items, std::span<const size_t> chosen)
        : indices(chosen.begin(), chosen.end()), scorer(chosen.size()) {
        for (size_t i : indices) scorer.insert(items[i]);
    }
};

// Prepared items, each in the narrowest lane that holds it. Longer ones meet a cached query.
template <class T> struct Lanes {
    const Side<T>& items;
    std::tuple<std::vector<Bucket<8>>, std::vector<Bucket<16>>, std::vector<Bucket<32>>, std::vector<Bucket<64>>> buckets;
    std::vector<size_t> long_indices, lengths;

    // No bucket holds more than `most` items, nor, if `by_length`, items of two lengths.
    Lanes(const Side<T>& items, size_t most, bool by_length) : items(items) {
        std::array<std::vector<size_t>, 65> classes;
        for (size_t i = 0; i < items.size(); ++i) {
            size_t len = items[i].size();
            (len > 64 ? long_indices : classes[by_length ? len : std::bit_ceil(std::max<size_t>(len, 8))]).push_back(i);
        }
        for (size_t len = 0; len <= 64; ++len)
            for (std::span<const size_t> rest = classes[len]; !rest.empty();) {
                auto chosen = rest.first(std::min(most, rest.size()));
                rest = rest.subspan(chosen.size());
                if (len <= 8) std::get<0>(buckets).emplace_back(items, chosen);
                else if (len <= 16) std::get<1>(buckets).emplace_back(items, chosen);
                else if (len <= 32) std::get<2>(buckets).emplace_back(items, chosen);
                else std::get<3>(buckets).emplace_back(items, chosen);
            }
    }

    // Runs each bucket whose first item is `wanted`.
    void run(const std::vector<T>& query, auto&& wanted, auto&& take) {
        auto run_all = [&](auto& of_one_width) {
            for (auto& bucket : of_one_width) {
                if (!wanted(bucket.indices[0])) continue;
                size_t count = bucket.scorer.result_count();
                if (lengths.size() < count) lengths.resize(count);
                bucket.scorer.similarity(lengths.data(), count, query);
                take(bucket.indices, lengths);
            }
        };
        std::apply([&](auto&... each) { (run_all(each), ...); }, buckets);
        if (long_indices.empty()) return;
        rapidfuzz::CachedLCSseq<T> cached(query);
        lengths.clear();
        for (size_t i : long_indices) lengths.push_back(wanted(i) ? cached.similarity(items[i]) : 0);
        take(long_indices, lengths);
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

// Unless `is_ordered`, results are put in input order only for checking.
template <class T>
Job lanes_job(const std::string& task, size_t most, bool is_ordered, const Side<T>& a, const Side<T>& b) {
    if (task == "Prepare")
        return [&, most](Answers& answers) { answers.take(Lanes<T>(b, most, false).items.size()); };
    auto lanes = std::make_shared<Lanes<T>>(b, most, task == "Nearest");
    if (task == "Nearest")
        return [&, lanes](Answers& answers) {
            for (auto& query : a) {
                size_t near = 0;
                auto is_near_in_length = [&](size_t i) {
                    return std::max(b[i].size(), query.size()) - std::min(b[i].size(), query.size()) <= max_distance;
                };
                lanes->run(query, is_near_in_length, [&](auto& indices, auto& lengths) {
                    size_t len = b[indices[0]].size();
                    for (size_t k = 0; k < indices.size(); ++k)
                        near += query.size() + (len > 64 ? b[indices[k]].size() : len) <= max_distance + 2 * lengths[k];
                });
                answers.take(near);
            }
        };
    return [&, lanes, is_ordered, triangle = task == "AllPairs"](Answers& answers) {
        std::vector<size_t> row(b.size());
        for (size_t q = 0; q < a.size(); ++q) {
            size_t end = triangle ? q : b.size();
            lanes->run(a[q], [end](size_t i) { return i < end; }, [&](auto& indices, auto& lengths) {
                if (!is_ordered && !answers.checked) return answers.take(lengths);
                size_t *out = row.data(), *in = lengths.data();
#pragma GCC unroll 8
                for (auto i : indices) out[i] = *in++;
            });
            answers.take(std::span(row).first(end));
        }
    };
}

// WFA2 with insertions and deletions alone, and no heuristic. One aligner serves every pair.
template <class T> Job wavefront_job(bool aligns, const Side<T>& a, const Side<T>& b) {
    wavefront_aligner_attr_t attributes = wavefront_aligner_attr_default;
    attributes.distance_metric = indel;
    attributes.alignment_scope = aligns ? compute_alignment : compute_score;
    attributes.heuristic.strategy = wf_heuristic_none;
    std::shared_ptr<wavefront_aligner_t> aligner(wavefront_aligner_new(&attributes), wavefront_aligner_delete);
    return each_pair(a, b, false, [aligner](auto& x, auto& y) {
        auto text = [](auto& bytes) { return reinterpret_cast<const char*>(bytes.data()); };
        wavefront_align(aligner.get(), text(x), x.size(), text(y), y.size());
        return (x.size() + y.size() - std::abs(aligner->cigar->score)) / 2;
    });
}

template <class T>
Job job(const std::string& way, const std::string& task, bool is_text, const Side<T>& a, const Side<T>& b) {
    if (way == "cached") return cached_job(task, a, b);
    if (size_t most = SIZE_MAX; way.starts_with("lanes")) {
        std::sscanf(way.c_str(), "lanes by %zu", &most);
        return lanes_job(task, most, !way.ends_with("unordered"), a, b);
    }
    if (way == "WFA2") return wavefront_job(task != "Length", a, b);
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
