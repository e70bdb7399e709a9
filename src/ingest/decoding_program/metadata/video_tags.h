#pragma once

#include "ingest/decoding_program/metadata/statement.h"
#include "ingest/decoding_program/pixels/video.h"

namespace shoebox {

Statement read_video_tags(const VideoTags& tags);

}  // namespace shoebox
