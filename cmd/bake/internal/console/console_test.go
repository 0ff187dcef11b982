package console

import (
	"bufio"
	"io"
	"os"
	"testing"

	"example.com/bake/pipeline"
)

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"kiste-ä <b>": "kiste-ä <b>", "a\nb\x1b[2J": `a\nb\x1b[2J`, "\u202egnp.exe": `\u202egnp.exe`,
		" ::stop-commands::x": ` \x3a:stop-commands::x`, "a ##[error]": `a ##\x5berror]`,
	} {
		if got := Text(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestBytes(t *testing.T) {
	for n, want := range map[int64]string{999: "999 B", 1000: "1.0 kB", 999_999: "1.0 MB", 6_800_000: "6.8 MB"} {
		if got := Bytes(n); got != want {
			t.Errorf("%d is %s, want %s", n, got, want)
		}
	}
}

func TestProgress(t *testing.T) {
	for _, c := range []struct {
		console     Console
		until       byte
		want, after string
	}{
		{Console{}, '\n', "a.yaml: 50%, 3 jobs done\n", ""},
		{Console{terminal: true}, 'K', "\r[============            ]  50% a.yaml  pack\x1b[K", "\r\x1b[K"},
		{Console{terminal: true, color: true}, 'K', "\r[\x1b[32m============\x1b[0m            ]  50% a.yaml  pack\x1b[K", "\r\x1b[K"},
	} {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		c.console.out = w
		stop := c.console.ShowProgress("a.yaml", func() pipeline.Progress { return pipeline.Progress{Fraction: 0.5, Jobs: 3, Current: "pack"} })
		shown := bufio.NewReader(r)
		got, _ := shown.ReadString(c.until)
		stop()
		w.Close()
		rest, _ := io.ReadAll(shown)
		r.Close()
		if got != c.want || string(rest[len(rest)-min(len(rest), len(c.after)):]) != c.after {
			t.Errorf("got %q and then %q, want %q and at last %q", got, rest, c.want, c.after)
		}
	}
}
