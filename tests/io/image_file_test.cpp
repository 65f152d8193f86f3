#include "qa/io/image_file.h"

#include "qa/model/error.h"
#include "tests/support/harness.h"

namespace fitgate {

TEST(ImageFile, KeepsColourUnderZeroAlpha) {
    Image mask(3, 2, {200, 100, 50, 0});
    mask.at(2, 1) = {1, 2, 3, 128};
    const Image read = decode_image(encode_png(mask), "mask.png");
    EXPECT_EQ(read.width, 3);
    EXPECT_EQ(read.pixels, mask.pixels);
}

TEST(ImageFile, RefusesBytesThatAreNoImage) {
    EXPECT_THROW(decode_image("not a picture", "mask.png"), InputError);
}

}  // namespace fitgate
