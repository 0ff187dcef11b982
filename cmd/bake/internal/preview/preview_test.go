package preview

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"example.com/bake/core/js"
)

// The SHA-256 of "abc".
const abcDigest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"

func listen(t *testing.T) *Server {
	t.Helper()
	s, err := Listen("0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// send always goes to the server's own port; host, if given, is only the Host header.
func send(t *testing.T, s *Server, method, host, path string) *http.Response {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, s.URL()+path, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Host = host
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { response.Body.Close() })
	return response
}

func get(t *testing.T, s *Server, path string) (*http.Response, string) {
	t.Helper()
	response := send(t, s, http.MethodGet, "", path)
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response, string(body)
}

func TestAddressWithoutHostIsLoopback(t *testing.T) {
	for address, want := range map[string]string{
		"8080": "127.0.0.1 8080", ":8080": "127.0.0.1 8080", "0": "127.0.0.1 0",
		"0.0.0.0:80": "0.0.0.0 80", "[::1]:80": "::1 80", "studio.example:80": "studio.example 80",
	} {
		if host, port, err := splitAddress(address); err != nil || host+" "+port != want {
			t.Errorf("%q gives %q, %q, %v; want %s", address, host, port, err, want)
		}
	}
	for _, address := range []string{"", ":", "localhost", "localhost:", "65536", "-1", ":http", "::1", "http://localhost:80"} {
		if _, _, err := splitAddress(address); !errors.Is(err, ErrAddress) {
			t.Errorf("%q gives %v, want ErrAddress", address, err)
		}
	}
	if got := listen(t).URL(); !regexp.MustCompile(`^http://127\.0\.0\.1:[1-9]\d*/$`).MatchString(got) {
		t.Errorf("URL is %q", got)
	}
}

func TestTakenPortIsAnError(t *testing.T) {
	taken, _ := url.Parse(listen(t).URL())
	if _, err := Listen(taken.Port()); err == nil || errors.Is(err, ErrAddress) {
		t.Errorf("got %v, want the system's error", err)
	}
}

func TestForeignHostIsRefused(t *testing.T) {
	s := listen(t)
	s.Update("a", []byte("abc"), nil)
	for host, want := range map[string]int{
		"localhost": 200, "LocalHost.:80": 200, "game.localhost:80": 200, "127.0.0.1:1": 200, "[::1]:80": 200, "[::1]": 200, "192.0.2.7:80": 403,
		"other.example": 403, "other.example:80": 403, "localhost.other.example": 403, "127.0.0.1.other.example": 403, "notlocalhost": 403,
	} {
		for _, path := range []string{"", "events", "archive?id=a"} {
			if got := send(t, s, http.MethodGet, host, path).StatusCode; got != want {
				t.Errorf("Host %s, /%s: status %d, want %d", host, path, got, want)
			}
		}
	}
	if named := (&Server{host: "Studio.example"}); !named.answersTo("studio.example:80") || !named.answersTo("192.0.2.7") || named.answersTo("other.example:80") {
		t.Error("a server must answer to the host that it was given, and to no other name")
	}
}

func TestOnlyGetAndHead(t *testing.T) {
	s := listen(t)
	s.Update("a", []byte("abc"), nil)
	for _, path := range []string{"", "events", "archive?id=a"} {
		for _, method := range []string{"POST", "PUT", "DELETE", "PATCH", "OPTIONS"} {
			if response := send(t, s, method, "", path); response.StatusCode != 405 || response.Header.Get("Allow") != "GET, HEAD" {
				t.Errorf("%s /%s: %s, Allow %q", method, path, response.Status, response.Header.Get("Allow"))
			}
		}
		if response := send(t, s, http.MethodHead, "", path); response.StatusCode != 200 {
			t.Errorf("HEAD /%s: %s", path, response.Status)
		}
	}
}

func TestOnlyThePageIsServed(t *testing.T) {
	s := listen(t)
	for path, want := range map[string]string{"": "text/html", "main.js": "text/javascript", "style.css": "text/css", "favicon.svg": "image/svg+xml"} {
		response, _ := get(t, s, path)
		if got := response.Header.Get("Content-Type"); response.StatusCode != 200 || !strings.HasPrefix(got, want) {
			t.Errorf("/%s: %s, %s; want %s", path, response.Status, got, want)
		}
		if got := response.Header.Get("Content-Security-Policy"); !strings.HasPrefix(got, "default-src 'none';") || strings.Contains(got, "unsafe") {
			t.Errorf("/%s has the policy %q", path, got)
		}
	}
	if _, body := get(t, s, "bake.js"); body != string(js.Source()) {
		t.Error("/bake.js is not the reader")
	}
	for _, path := range []string{"serve.go", "../serve.go", "%2e%2e/page/main.js", "page/main.js", "main.js/", ".", "archive", "archive?id=serve.go"} {
		if response, _ := get(t, s, path); response.StatusCode != 404 {
			t.Errorf("/%s: %s, want 404", path, response.Status)
		}
	}
}

// A browser would find these too, but this test needs none.
func TestScriptsImportOnlyWhatIsServed(t *testing.T) {
	s := listen(t)
	scripts, _ := fs.Glob(page, "page/*.js")
	imports := regexp.MustCompile(`(?m)^import .* from "(.*)";`)
	for _, script := range scripts {
		source, _ := page.ReadFile(script)
		for _, match := range imports.FindAllSubmatch(source, -1) {
			name, local := strings.CutPrefix(string(match[1]), "./")
			if !local || send(t, s, http.MethodHead, "", name).StatusCode != 200 {
				t.Errorf("%s imports %s, which is not served", script, match[1])
			}
		}
	}
}

func TestPagesHearOfUpdates(t *testing.T) {
	s := listen(t)
	events := bufio.NewReader(send(t, s, http.MethodGet, "", "events").Body)
	expect := func(want ...shown) {
		t.Helper()
		line, _ := events.ReadString('\n')
		blank, _ := events.ReadString('\n')
		var got []shown
		if err := json.Unmarshal([]byte(strings.TrimPrefix(line, "data: ")), &got); err != nil || blank != "\n" {
			t.Fatalf("event %q: %v", line+blank, err)
		}
		if !reflect.DeepEqual(got, append([]shown{}, want...)) {
			t.Fatalf("heard %+v, want %+v", got, want)
		}
	}
	expect()

	const id = "art & more/bake.yaml"
	path := "archive?id=" + url.QueryEscape(id)
	broken := []Problem{{Severity: "error", File: "bake.yaml", Line: 3, Column: 5, Message: "two\n\nlines", Hint: "mend it", Textures: []string{"<img src=x>"}}}
	s.Update(id, nil, broken)
	expect(shown{ID: id, Problems: broken})
	if response, _ := get(t, s, path); response.StatusCode != 404 {
		t.Errorf("before the first archive: %s", response.Status)
	}

	s.Update(id, []byte("abc"), nil)
	expect(shown{ID: id, Digest: abcDigest, Problems: []Problem{}})

	s.Update(id, nil, broken)
	expect(shown{ID: id, Digest: abcDigest, Problems: broken})
	if response, body := get(t, s, path); body != "abc" || response.Header.Get("ETag") != `"`+abcDigest+`"` {
		t.Errorf("the kept archive is %q, with ETag %s", body, response.Header.Get("ETag"))
	}

	s.Update("another", nil, nil)
	expect(shown{ID: id, Digest: abcDigest, Problems: broken}, shown{ID: "another", Problems: []Problem{}})

	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := events.ReadByte(); !errors.Is(err, io.EOF) {
		t.Errorf("after Close the stream gives %v, want a clean end", err)
	}
}

func TestPageThatDoesNotReadHoldsNothingUp(t *testing.T) {
	s := listen(t)
	send(t, s, http.MethodGet, "", "events")
	long := []Problem{{Message: strings.Repeat("x", 1<<20)}}
	for range 100 {
		s.Update("a", nil, long)
		get(t, s, "favicon.svg")
	}
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
}
