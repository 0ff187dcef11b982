package decode

import (
	"bytes"
	"strings"

	"example.com/bake/stages/internal/problem"
)

const (
	hintExport   = "export it as PNG"
	hintOriginal = "use the image that it was made from, or convert it to PNG"
)

// A foreigner is a kind of file that gets mistaken for a source.
type foreigner struct {
	at        int
	signature string
	what      string
	hint      string
}

// foreigners are tried in order, so a special case stands before its container.
var foreigners = [...]foreigner{
	{0, "version https://git-lfs", "a Git LFS pointer, not the image itself", `run "git lfs pull"`},
	{0, "8BPS", "a Photoshop (PSD) document", hintExport},
	{0, "gimp xcf", "a GIMP (XCF) document", hintExport},
	{0, "PDN3", "a Paint.NET document", hintExport},
	{0, "CSFCHUNK", "a Clip Studio Paint document", hintExport},
	{0, "\x00\xffKA", "an Affinity document", hintExport},
	{0, "%PDF", "a PDF or Illustrator document", hintExport},
	{38, "application/x-krita", "a Krita (KRA) document", hintExport},
	{38, "image/openraster", "an OpenRaster (ORA) document", hintExport},
	{0, "PK\x03\x04", "a ZIP archive, or a document that is stored as one", "unpack it, or export the document as PNG"},
	{0, "\x1f\x8b\x08", "a gzip file, such as an SVGZ drawing", "unpack it, or export the drawing as PNG"},
	{4, "ftypavi", "an AVIF image", hintExport},
	{4, "ftyphe", "a HEIC image", hintExport},
	{4, "ftypmif1", "a HEIC or AVIF image", hintExport},
	{4, "ftypmsf1", "a HEIC or AVIF image", hintExport},
	{4, "ftyp", "an MP4 or QuickTime video", "export its frames as PNG"},
	{0, "\x1a\x45\xdf\xa3", "a WebM or Matroska video", "export its frames as PNG"},
	{0, "\xff\x0a", "a JPEG XL image", hintExport},
	{4, "JXL \r\n", "a JPEG XL image", hintExport},
	{4, "jP  \r\n", "a JPEG 2000 image", hintExport},
	{0, "\xff\x4f\xff\x51", "a JPEG 2000 image", hintExport},
	{0, "\x76\x2f\x31\x01", "an OpenEXR image, of high dynamic range", hintExport},
	{0, "#?RADIANCE", "a Radiance image, of high dynamic range", hintExport},
	{0, "\xabKTX ", "a KTX texture", hintOriginal},
	{0, "PVR\x03", "a PVR texture", hintOriginal},
	{0, "\x00\x00\x01\x00", "a Windows icon", hintExport},
	{0, "\x00\x05\x16\x07", "the metadata that macOS keeps beside a file, not the file itself", `delete it, or exclude "**/._*"`},
}

// explainForeign says what data is, or returns nil if it doesn't know.
func explainForeign(data []byte) *problem.Problem {
	if len(data) == 0 {
		return problem.Errorf("the file is empty").Hintf("export it again")
	}
	for _, f := range foreigners {
		if len(data) > f.at && bytes.HasPrefix(data[f.at:], []byte(f.signature)) {
			return problem.Errorf("this is %s", f.what).Hintf("%s", f.hint)
		}
	}
	return explainMarkup(data)
}

func explainMarkup(data []byte) *problem.Problem {
	const enough = 4096 // to get past the comments that editors put first
	text := strings.ToLower(strings.TrimLeft(string(data[:min(len(data), enough)]), "\ufeff \t\r\n"))
	switch {
	case !strings.HasPrefix(text, "<") || strings.Contains(text, "\x00"):
		return nil
	case strings.Contains(text, "<svg") && !strings.Contains(text, "<html") && !strings.Contains(text, "<!doctype html"):
		return problem.Errorf("this is an SVG drawing, which has no pixels").Hintf("export it as PNG, at the size that the game needs")
	}
	return problem.Errorf("this is an HTML or XML page, perhaps the error page of a failed download").Hintf("download the image again")
}
