#include "qa/io/detail/meshopt_streams.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "qa/io/detail/readers.h"

namespace fitgate {
namespace {

constexpr std::size_t meshopt_group_size = 16;
constexpr std::size_t most_in_meshopt_block = 256;

class MeshoptBytes {
public:
    explicit MeshoptBytes(std::span<const unsigned char> bytes) : bytes_(bytes) {}

    std::span<const unsigned char> take(std::size_t size) {
        if (size > bytes_.size()) throw DamagedFile("a meshopt buffer view does not decode");
        return std::exchange(bytes_, bytes_.subspan(size)).first(size);
    }
    bool empty() const { return bytes_.empty(); }

    /// One byte's deltas, for all the elements of a block. `deltas` has room for whole groups.
    void read_deltas(unsigned control, std::size_t count, unsigned char* deltas) {
        constexpr unsigned all_zero = 2;
        constexpr unsigned literal = 3;
        constexpr std::array<unsigned, 5> widths{0, 1, 2, 4, 8};
        std::fill_n(deltas, count, 0);
        if (control == literal) std::ranges::copy(take(count), deltas);
        if (control >= all_zero) return;
        const std::size_t groups = (count + meshopt_group_size - 1) / meshopt_group_size;
        const std::span<const unsigned char> modes = take((groups + 3) / 4);
        for (std::size_t group = 0; group < groups; ++group)
            read_group(widths[control + two_bits(modes, group)], deltas + group * meshopt_group_size);
    }

    static unsigned two_bits(std::span<const unsigned char> packed, std::size_t index) {
        return (packed[index / 4] >> (2 * (index % 4))) & 3U;
    }

private:
    /// A delta of all ones stands for a whole byte that follows the group.
    void read_group(unsigned width, unsigned char* deltas) {
        const std::span<const unsigned char> packed = take(width * meshopt_group_size / 8);
        const unsigned ones = (1U << width) - 1;
        for (std::size_t i = 0; width > 0 && i < meshopt_group_size; ++i) {
            const std::size_t bit = i * width % 8;
            const unsigned delta = (packed[i * width / 8] >> (width == 1 ? bit : 8 - width - bit)) & ones;
            deltas[i] = delta == ones && width < 8 ? take(1)[0] : static_cast<unsigned char>(delta);
        }
    }

    std::span<const unsigned char> bytes_;
};

std::uint32_t little_endian(const unsigned char* bytes, std::size_t size, std::size_t step = 1) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value |= std::uint32_t{bytes[i * step]} << (8 * i);
    return value;
}

void put_little_endian(std::uint32_t value, unsigned char* bytes, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<unsigned char>(value >> (8 * i));
}

/// Moves four bytes of an element on to the next element's. The deltas of two bytes are a block's length apart.
void apply_meshopt_deltas(unsigned mode, const unsigned char* deltas, unsigned char* channel) {
    constexpr unsigned rotated_xor = 2;
    if ((mode & 15U) == rotated_xor) {
        const std::uint32_t change =
            std::rotr(little_endian(deltas, 4, most_in_meshopt_block), static_cast<int>(mode >> 4U));
        return put_little_endian(little_endian(channel, 4) ^ change, channel, 4);
    }
    if (mode > 1) throw DamagedFile("a meshopt buffer view has an unknown channel mode");
    const std::size_t size = mode + 1;
    for (std::size_t at = 0; at < 4; at += size) {
        const std::uint32_t zigzag = little_endian(deltas + at * most_in_meshopt_block, size, most_in_meshopt_block);
        const std::uint32_t change = (zigzag & 1U) != 0 ? ~(zigzag >> 1U) : zigzag >> 1U;
        put_little_endian(little_endian(channel + at, size) + change, channel + at, size);
    }
}

}  // namespace

std::vector<unsigned char> decode_meshopt_version_1(std::span<const unsigned char> stream, std::size_t count,
                                                    std::size_t stride) {
    const std::size_t channels = stride / 4;
    const std::size_t padded_tail = std::max<std::size_t>(stride + channels, 24);
    if (stream.size() <= padded_tail) throw DamagedFile("a meshopt buffer view does not decode");
    const std::span<const unsigned char> modes = stream.last(channels);
    const std::span<const unsigned char> baseline = stream.last(stride + channels).first(stride);
    MeshoptBytes bytes(stream.subspan(1, stream.size() - 1 - padded_tail));

    const std::size_t block_size =
        std::min(8192 / stride / meshopt_group_size * meshopt_group_size, most_in_meshopt_block);
    std::vector<unsigned char> element(baseline.begin(), baseline.end());
    std::vector<unsigned char> deltas(stride * most_in_meshopt_block);
    std::vector<unsigned char> plain;
    for (std::size_t done = 0; done < count; done += block_size) {
        const std::size_t size = std::min(block_size, count - done);
        const std::span<const unsigned char> controls = bytes.take(channels);
        for (std::size_t byte = 0; byte < stride; ++byte)
            bytes.read_deltas(MeshoptBytes::two_bits(controls, byte), size, &deltas[byte * most_in_meshopt_block]);
        for (std::size_t i = 0; i < size; ++i) {
            for (std::size_t channel = 0; channel < channels; ++channel)
                apply_meshopt_deltas(modes[channel], &deltas[4 * channel * most_in_meshopt_block + i],
                                     &element[4 * channel]);
            plain.insert(plain.end(), element.begin(), element.end());
        }
    }
    if (!bytes.empty()) throw DamagedFile("a meshopt buffer view does not decode");
    return plain;
}

void decode_meshopt_colours(std::span<unsigned char> elements, std::size_t stride) {
    const std::size_t size = stride / 4;
    const int range = 1 << (8 * size);
    for (std::size_t at = 0; at + stride <= elements.size(); at += stride) {
        const auto stored = [&](std::size_t part) {
            return static_cast<int>(little_endian(&elements[at + part * size], size));
        };
        const auto with_sign = [&](int value) { return value < range / 2 ? value : value - range; };
        const int luma = stored(0);
        const int orange = with_sign(stored(1));
        const int green = with_sign(stored(2));
        // Alpha's highest set bit marks how many bits all four have.
        const auto marked = static_cast<unsigned>(std::max(stored(3), 1));
        const unsigned mark = std::bit_floor(marked);
        const auto alpha = static_cast<int>((marked - mark) * 2 + ((marked - mark) & 1U));
        const std::array rgba{luma + orange - green, luma + green, luma - orange - green, alpha};
        for (std::size_t part = 0; part < rgba.size(); ++part) {
            const double full = std::clamp(rgba[part] / (2.0 * mark - 1), 0.0, 1.0) * (range - 1);
            put_little_endian(static_cast<std::uint32_t>(std::lround(full)), &elements[at + part * size], size);
        }
    }
}

}  // namespace fitgate
