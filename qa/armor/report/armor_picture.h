#pragma once

#include "qa/model/character.h"
#include "qa/model/clip.h"
#include "qa/model/image.h"

namespace fitgate {

/// Four views of an armoured character, in the palette's colours, at the start of a clip on its own skeleton.
Image armor_picture(Character character, const Clip& pose);

}  // namespace fitgate
