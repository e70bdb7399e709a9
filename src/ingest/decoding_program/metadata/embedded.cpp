#include "ingest/decoding_program/metadata/embedded.h"

#include <memory>
#include <utility>

#include <exiv2/basicio.hpp>
#include <exiv2/error.hpp>
#include <exiv2/image.hpp>

#include "ingest/common/ascii.h"
#include "ingest/decoding_program/metadata/exif.h"
#include "ingest/decoding_program/metadata/xmp.h"

namespace shoebox {
namespace {

struct Blocks {
  Exiv2::ExifData exif;
  Exiv2::IptcData iptc;
  Exiv2::XmpData xmp;
  bool is_damaged = false;
};

Blocks read_blocks(const InputFile& file) {
  // Exiv2 reports what it skips only through its log.
  static bool has_logged_error = false;
  has_logged_error = false;
  Exiv2::LogMsg::setLevel(Exiv2::LogMsg::error);
  Exiv2::LogMsg::setHandler([](int /*level*/, const char* message) {
    // Flaws in maker notes are common in sound files, and cost nothing that is read here.
    has_logged_error = has_logged_error || holds_any(message, {" Image", " Photo", " GPS", "XMP"});
  });

  Exiv2::Image::UniquePtr image;
  try {
    // Given a bare path, Exiv2 would take some for addresses.
    image = Exiv2::ImageFactory::open(std::make_unique<Exiv2::FileIo>(file.path()));
    if (image) {
      image->readMetadata();
    }
  } catch (const std::exception&) {
    has_logged_error = true;
  }
  if (!image) {
    return {};
  }
  return {std::move(image->exifData()), std::move(image->iptcData()), std::move(image->xmpData()),
          has_logged_error};
}

void decode_exif(std::string_view block, Blocks& blocks) {
  constexpr std::string_view prefix("Exif\0\0", 6);
  block.remove_prefix(block.starts_with(prefix) ? prefix.size() : 0);
  try {
    Exiv2::ExifParser::decode(blocks.exif, reinterpret_cast<const Exiv2::byte*>(block.data()),
                              block.size());
  } catch (const std::exception&) {
    blocks.is_damaged = true;
  }
}

Statement read_iptc(const Exiv2::IptcData& iptc, std::string_view raw_block) {
  Statement statement;
  std::string day;
  std::string time;
  for (const Exiv2::Iptcdatum& datum : iptc) {
    if (datum.record() != Exiv2::IptcDataSets::application2) {
      continue;
    }
    if (datum.tag() == Exiv2::IptcDataSets::Caption) {
      statement.captions.push_back(datum.toString());
    } else if (datum.tag() == Exiv2::IptcDataSets::Keywords) {
      statement.add_keyword(datum.toString());
    } else if (datum.tag() == Exiv2::IptcDataSets::DateCreated) {
      day = datum.toString();
    } else if (datum.tag() == Exiv2::IptcDataSets::TimeCreated) {
      time = datum.toString();
    }
  }
  // Exiv2 shows a missing offset as +00:00.
  if (time.ends_with("+00:00") && !holds(raw_block, "+0000")) {
    time.resize(time.rfind('+'));
  }
  statement.add_date(day + " " + time, DateSource::iptc);
  return statement;
}

}  // namespace

EmbeddedMetadata read_embedded_metadata(const InputFile& file, const StillHeader& header) {
  Blocks blocks = read_blocks(file);
  if (blocks.exif.empty() && !header.exif.empty()) {
    decode_exif(header.exif, blocks);
  }
  Statement described = blocks.xmp.empty() && !header.xmp.empty()
                            ? read_xmp(header.xmp, XmpHome::embedded).value_or(Statement{})
                            : read_xmp(blocks.xmp, XmpHome::embedded);
  described.fall_back_on(read_iptc(blocks.iptc, header.iptc));

  // EXIF is the camera's word and comes first, but for what people type.
  Statement statement = read_exif(blocks.exif);
  std::swap(statement.captions, described.captions);
  std::swap(statement.rating, described.rating);
  statement.fall_back_on(described);
  return {std::move(statement), blocks.is_damaged};
}

}  // namespace shoebox
