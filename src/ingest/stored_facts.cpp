#include "ingest/stored_facts.h"

#include "ingest/common/byte_coding.h"
#include "shoebox/error.h"

namespace shoebox {

// These lists are the stored layout. A new field goes at the end of the whole, under a new version.
constexpr int layout_version = 1;

static void list_fields(auto& coder, DateClaim& date) {
  coder(date.source, date.kind, date.clock, date.utc_offset);
}

static void list_fields(auto& coder, RecordedPosition& recorded) {
  coder(recorded.position.latitude, recorded.position.longitude, recorded.source);
}

static void list_fields(auto& coder, Box& box) {
  coder(box.left, box.top, box.width, box.height);
}

static void list_fields(auto& coder, NamedFace& face) {
  coder(face.name, face.box);
}

static void list_fields(auto& coder, Details& details) {
  coder(details.format, details.kind, details.width, details.height, details.sidecar_orientation,
        details.duration, details.caption, details.keywords, details.faces, details.camera,
        details.rating, details.is_favourite);
}

static void list_fields(auto& coder, FileFacts& facts) {
  coder(facts.details, facts.dates, facts.gps_time, facts.position, facts.content_identifier,
        facts.warnings);
}

std::string serialise_facts(const FileFacts& facts) {
  ByteWriter writer;
  writer(layout_version, facts);
  return writer.bytes();
}

FileFacts deserialise_facts(std::string_view bytes) {
  ByteReader reader(bytes);
  int version = 0;
  reader(version);
  if (version > layout_version) {
    throw Error(ErrorKind::unsupported,
                "A later release of Shoebox wrote this library. Update Shoebox to open it.");
  }
  FileFacts facts;
  reader(facts);
  reader.finish();
  return facts;
}

}  // namespace shoebox
