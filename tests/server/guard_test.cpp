#include <gmock/gmock.h>

#include "server/served.h"
#include "support/scoped_variables.h"

namespace shoebox::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Guards : public ::testing::Test {
 protected:
  SharedAlbum& album = SharedAlbum::get();
  const Served& server = *album.server;
  const std::string thumbnail = album.route("turned.jpg", "thumbnail");
};

TEST_F(Guards, OnlyThisComputersNamesAreAnswered) {
  for (const std::string host : {"localhost", "localhost:9", "127.0.0.1:7463", "[::1]:7463"}) {
    EXPECT_EQ(server.get(thumbnail, {"Host: " + host}).status, 200) << host;
  }
  for (const std::string host :
       {"site.example", "localhost.site.example", "127.0.0.1.site.example:80", "localhost:1@x"}) {
    EXPECT_EQ(server.get(thumbnail, {"Host: " + host}).status, 403) << host;
    EXPECT_EQ(server.get("/", {"Host: " + host}).status, 403) << host;
  }
  EXPECT_EQ(server.get(thumbnail, {"Host:"}).status, 403);
}

TEST_F(Guards, AnotherSiteCanNeitherReadNorWriteNorEmbed) {
  for (const std::string header :
       {"Origin: http://site.example", "Origin: null", "Origin: http://127.0.0.1:1",
        "Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site"}) {
    EXPECT_EQ(server.get(thumbnail, {header}).status, 403) << header;
    EXPECT_EQ(server.post("/api/indexing/resume", "{}", {header}).status, 403) << header;
  }
  const Headers own{"Origin: " + server.origin, "Sec-Fetch-Site: same-origin"};
  EXPECT_EQ(server.post("/api/server", "{}", own).json()["indexing"]["state"], "paused");

  const Headers link{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"};
  EXPECT_EQ(server.get("/people", link).status, 200);
  EXPECT_EQ(server.get(thumbnail, link).status, 403);
  EXPECT_EQ(server.get("/", {"Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: iframe"}).status, 403);
}

TEST_F(Guards, AWriteNeedsAPostOfJson) {
  EXPECT_EQ(server.get("/api/indexing/resume").status, 405);
  EXPECT_EQ(server.fetch("/api/indexing/resume", {{"Content-Type: text/plain"}, "{}"}).status, 415);
  EXPECT_EQ(server.fetch("/api/indexing/resume", {.body = ""}).status, 415);
}

TEST_F(Guards, EveryResponseIsInert) {
  for (const std::string& target : {thumbnail, std::string("/api/none"), std::string("/")}) {
    Fetched fetched = server.get(target);
    EXPECT_EQ(fetched.headers["x-content-type-options"], "nosniff");
    EXPECT_EQ(fetched.headers["cross-origin-resource-policy"], "same-origin");
    EXPECT_THAT(fetched.headers["content-security-policy"],
                AllOf(HasSubstr("default-src 'none'"), HasSubstr("frame-ancestors 'none'"),
                      Not(HasSubstr("unsafe")), Not(HasSubstr("http"))));
    EXPECT_FALSE(fetched.headers.contains("access-control-allow-origin"));
  }
}

TEST_F(Guards, AFilesNameStaysOutOfTheHeaders) {
  Fetched fetched = server.get(album.route(awkward_name, "original"));
  EXPECT_EQ(fetched.body, read_file(album.photos / awkward_name));
  EXPECT_EQ(fetched.headers["content-type"], "application/octet-stream");
  EXPECT_THAT(fetched.headers["content-disposition"],
              AllOf(::testing::StartsWith("attachment;"), HasSubstr(escaped(awkward_name))));
  EXPECT_FALSE(fetched.headers.contains("set-cookie"));
}

TEST_F(Guards, NoRequestReadsAFileOutsideTheLibrary) {
  const std::string outside = album.home / "private.jpg";
  const std::string roundabout = album.photos / "../private.jpg";
  for (const std::string& target : {
           "/api/search?like=" + escaped(outside),
           "/api/search?like=" + escaped(roundabout),
           "/api/search?plan=" + escaped("like(\"" + outside + "\")"),
           "/api/ask?q=Who+is+this&image=" + escaped(outside),
           "/api/photos/" + escaped(outside) + "/original",
           "/api/pictures/" + escaped(outside),
           "/assets/../../.." + outside,
       }) {
    EXPECT_EQ(server.get(target).status, 404) << target;
  }
  const nlohmann::json adding{{"name", "Rex"}, {"kind", "pet"}, {"photo", outside}};
  EXPECT_EQ(server.post("/api/people/add", adding.dump()).status, 404);
  EXPECT_EQ(server.post("/api/downloads", nlohmann::json{{"photo", outside}}.dump()).status, 404);
  for (const std::string name : {"export", "import", "people/import", "doctor", "settings"}) {
    EXPECT_EQ(server.post("/api/" + name).status, 404) << name;
  }
}

TEST_F(Guards, BadArgumentsAreNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"/api/search?query=x", "\"query\" is not a parameter"},
      {"/api/search?q=x&limit=-1", "\"limit\" must be a whole number"},
      {"/api/search?q=x&limit=99999999999999999999", "\"limit\" must be a whole number"},
      {"/api/search?q=a&q=b", "\"q\" takes one value"},
      {"/api/search?q=a%00b", "zero byte"},
      {"/api/search?q=2021&sort=best", "score, newest or oldest"},
      {"/api/ask", "\"q\" is required"},
      {"/api/people?all=perhaps", "\"all\" must be true or false"},
      {album.route("turned.jpg", "face?box=nan,0,1,1"), "A box is"},
      {album.route("turned.jpg", "face?box=0,0,1"), "A box is"},
  };
  for (const auto& [target, message] : cases) {
    const Fetched fetched = server.get(target);
    EXPECT_EQ(fetched.status, 400) << target;
    EXPECT_THAT(fetched.json()["error"].get<std::string>(), HasSubstr(message));
  }
  const std::string deep = "{\"q\":" + std::string(200'000, '[') + std::string(200'000, ']') + "}";
  for (const std::string& body : Headers{"[]", "{", "{\"q\":{}}", "{\"q\":\"\xff\"}", deep}) {
    EXPECT_EQ(server.post("/api/search", body).status, 400) << body.substr(0, 20);
  }
}

TEST_F(Guards, RequestsHaveLimits) {
  const std::string large = R"({"q":")" + std::string(4'000'000, 'a') + "\"}";
  EXPECT_EQ(server.post("/api/search", large).status, 413);
  const std::string long_name = R"({"who":")" + std::string(64'001, 'a') + "\"}";
  EXPECT_THAT(server.post("/api/people/show", long_name).body, HasSubstr("at most 64 kB"));
  std::string many_ids = R"({"photo":[1)";
  for (int count = 0; count < 100'000; ++count) {
    many_ids += ",1";
  }
  EXPECT_THAT(server.post("/api/downloads", many_ids + "]}").body,
              HasSubstr("at most 100,000 values"));
  EXPECT_EQ(server.get("/api/search?q=" + std::string(9000, 'a')).status, 414);
  EXPECT_EQ(server.post("/api/" + std::string(8000, 'a')).status, 404);
  EXPECT_EQ(server.get(thumbnail).status, 200);
}

TEST_F(Guards, ListeningElsewhereNeedsTheToken) {
  const ScratchFolder data;
  ScopedVariables variables;
  variables.set("XDG_DATA_HOME", data / "");
  variables.set("SHOEBOX_TOKEN", std::nullopt);
  // On loopback still, but not an address that counts as private.
  const Arguments elsewhere{"--paused", "--host", "127.0.0.2"};
  const Served shared(album.library, elsewhere);
  std::string token = read_file(data / "shoebox/token");
  token.pop_back();
  EXPECT_EQ(shared.announced["phone_url"], shared.origin + "/?token=" + token);

  const std::string wrong(token.size(), 'x');
  for (const std::string& header :
       Headers{"Accept: */*", "Host: localhost", "Authorization: Bearer " + wrong,
               "Cookie: shoebox_token=", "Cookie: shoebox_token=" + token.substr(1)}) {
    EXPECT_EQ(shared.get(thumbnail, {header}).status, 401) << header;
  }
  EXPECT_EQ(shared.get("/?token=" + wrong).status, 401);

  Fetched signed_in = shared.get("/?token=" + token);
  EXPECT_EQ(signed_in.status, 303);
  EXPECT_THAT(signed_in.headers["set-cookie"], AllOf(HasSubstr("HttpOnly"), HasSubstr("SameSite")));
  const std::string cookie = "Cookie: other=1; shoebox_token=" + token;
  EXPECT_EQ(shared.get(thumbnail, {cookie, "Host: attic.example"}).status, 200);
  EXPECT_EQ(shared.get(thumbnail, {"Authorization: Bearer " + token}).status, 200);
  EXPECT_EQ(shared.get(thumbnail, {cookie, "Origin: http://site.example"}).status, 403);

  const Headers from_afar{cookie, "X-Forwarded-For: 192.0.2.1"};
  EXPECT_EQ(shared.get("/api/folders/browse?path=/", {cookie}).status, 200);
  EXPECT_EQ(shared.get("/api/folders/browse?path=/", from_afar).status, 403);
  EXPECT_EQ(shared.post("/api/folders/add", R"({"path":"/none"})", from_afar).status, 403);

  const Served again(album.library, elsewhere);
  EXPECT_EQ(again.get(thumbnail, {cookie}).status, 200);
}

TEST_F(Guards, ThePolicyAdmitsTheTileServerThatIsSet) {
  ScopedVariables variables;
  variables.set("SHOEBOX_MAP_TILES", "https://tiles.example/{z}/{x}/{y}.png");
  const Served mapped(album.library);
  EXPECT_THAT(mapped.get("/map").headers["content-security-policy"],
              HasSubstr("img-src 'self' blob: data: https://tiles.example;"));
  EXPECT_EQ(mapped.get("/api/server").json()["map_tiles"], "https://tiles.example/{z}/{x}/{y}.png");
}

}  // namespace
}  // namespace shoebox::testing
