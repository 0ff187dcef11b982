package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/bake/cmd/bake/internal/console"
	"example.com/bake/pipeline"
	"example.com/bake/stages"
)

func buildCommand() *cli.Command {
	return &cli.Command{
		Name: "build", Usage: "bake each manifest into DIR/NAME.zip", ArgsUsage: "[MANIFEST...]",
		Description: examples("With no manifest named, it bakes "+defaultManifest+". A build that fails leaves the old archive as it was.",
			"bake build -o game/assets sprites.yaml rigs.yaml"),
		Flags: append(buildFlags(), keepGoingFlag()),
		Action: func(c *cli.Context) error {
			b, err := newBuilder(c, false)
			if err != nil {
				return err
			}
			return b.buildAll(interruptible(c.Context))
		},
	}
}

func checkCommand() *cli.Command {
	return &cli.Command{
		Name: "check", Usage: "report all that build would, and write nothing", ArgsUsage: "[MANIFEST...]",
		Description: examples("It reads the cache but doesn't add to it, and checks every manifest even if one fails.", "bake check --strict"),
		Flags:       buildFlags(),
		Action: func(c *cli.Context) error {
			b, err := newBuilder(c, true)
			if err != nil {
				return err
			}
			return b.buildAll(interruptible(c.Context))
		},
	}
}

func buildFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Value: "dist", Usage: "the `DIR` for archives"},
		&cli.IntFlag{Name: "jobs", Aliases: []string{"j"}, DefaultText: "one a core", Usage: "run `N` workers"},
		cacheDirFlag(),
		&cli.BoolFlag{Name: "no-cache", Usage: "neither read nor write the cache"},
		&cli.StringFlag{Name: "compression", Value: "default", Usage: "trade time for bytes with `fast`, default or best"},
		&cli.BoolFlag{Name: "strict", Usage: "treat warnings as errors"},
		&cli.BoolFlag{Name: "explain", Usage: "say why each job ran"},
		jsonFlag(),
	}
}

func keepGoingFlag() cli.Flag {
	return &cli.BoolFlag{Name: "keep-going", Aliases: []string{"k"}, Usage: "bake the other manifests after one fails"}
}

func cacheDirFlag() cli.Flag {
	return &cli.StringFlag{Name: "cache-dir", EnvVars: []string{"BAKE_CACHE_DIR"}, DefaultText: `"bake" in the user's cache folder`, Usage: "keep the cache in `DIR`"}
}

func cacheDir(c *cli.Context) (string, error) {
	if dir := c.String("cache-dir"); dir != "" {
		return dir, nil
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for the cache: %w", err)
	}
	return filepath.Join(dir, "bake"), nil
}

// A builder is the command line of a build, check or watch.
type builder struct {
	engine  *pipeline.Engine
	targets []pipeline.Target
	stderr  *console.Console
	report  buildReport

	dryRun, keepGoing, explain, json bool
}

// A buildReport is what --json prints.
type buildReport struct {
	Archives    []*pipeline.Output    `json:"archives"`
	Jobs        pipeline.Jobs         `json:"jobs"`
	Diagnostics []pipeline.Diagnostic `json:"diagnostics"`
	Reasons     []pipeline.Reason     `json:"reasons,omitempty"`
}

// mostWorkers is far past any machine, and keeps a typo from starting millions.
const mostWorkers = 4096

func newBuilder(c *cli.Context, dryRun bool) (*builder, error) {
	b := &builder{stderr: console.Stderr(), dryRun: dryRun, keepGoing: dryRun || c.Bool("keep-going"), explain: c.Bool("explain"), json: c.Bool("json"),
		report: buildReport{Archives: []*pipeline.Output{}, Diagnostics: []pipeline.Diagnostic{}}}
	options := pipeline.Options{Workers: c.Int("jobs"), Strict: c.Bool("strict"), DryRun: dryRun}
	if c.IsSet("jobs") && (options.Workers < 1 || options.Workers > mostWorkers) {
		return nil, usagef(c, "-j must be from 1 to %d", mostWorkers)
	}
	compression, ok := map[string]stages.Compression{"fast": stages.Fast, "default": 0, "best": stages.Best}[strings.ToLower(c.String("compression"))]
	if !ok {
		return nil, usagef(c, "--compression must be fast, default or best, not %q", c.String("compression"))
	}
	manifests, err := manifestArguments(c)
	if err != nil {
		return nil, err
	}
	for _, manifest := range manifests {
		b.targets = append(b.targets, stages.Target(manifest, cmp.Or(c.String("output"), "."), stages.Options{Compression: compression}))
	}
	if !c.Bool("no-cache") {
		if options.CacheDir, err = cacheDir(c); err != nil {
			b.note(pipeline.Diagnostic{Severity: pipeline.Warning, File: "bake", Message: err.Error(), Hint: "the build goes on without one; name a folder with --cache-dir"})
		}
	}
	b.engine = pipeline.New(options)
	return b, nil
}

// manifestArguments takes a folder for the bake.yaml in it, and expands globs, which Windows shells don't.
func manifestArguments(c *cli.Context) (manifests []string, _ error) {
	if _, err := os.Stat(defaultManifest); !c.Args().Present() && err != nil {
		return nil, fail(defaultManifest, "there is no such file here", `name a manifest, or run "bake init" to write one`)
	} else if !c.Args().Present() {
		return []string{defaultManifest}, nil
	}
	for _, arg := range c.Args().Slice() {
		paths := []string{arg}
		if info, err := os.Stat(arg); err == nil && info.IsDir() {
			paths[0] = filepath.Join(arg, defaultManifest)
		} else if matches, _ := filepath.Glob(arg); err != nil && len(matches) > 0 {
			paths = matches
		}
		for _, path := range paths {
			if !slices.ContainsFunc(manifests, func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) }) {
				manifests = append(manifests, path)
			}
		}
	}
	return manifests, nil
}

func (b *builder) buildAll(ctx context.Context) error {
	var failed error
	for i, target := range b.targets {
		started := time.Now()
		stop := b.stderr.ShowProgress(target.Manifest, b.engine.Progress)
		result, err := b.engine.Build(ctx, target)
		stop()
		if err != nil {
			b.stderr.Printf("%s: interrupted; its archive was left as it was", target.Manifest)
			return err
		}
		b.record(result)
		b.summarize(target, result, time.Since(started))
		if !result.Failed() {
			continue
		}
		if failed = errReported; !b.keepGoing {
			if rest := len(b.targets) - i - 1; rest > 0 {
				b.stderr.Printf("%s not baked; --keep-going would go on", console.Count(rest, "other manifest"))
			}
			break
		}
	}
	if b.json {
		return cmp.Or(printJSON(b.report), failed)
	}
	return failed
}

func (b *builder) note(d pipeline.Diagnostic) {
	b.stderr.Diagnostic(d)
	b.report.Diagnostics = append(b.report.Diagnostics, d)
}

func (b *builder) record(result *pipeline.Result) {
	if b.explain {
		for _, r := range result.Reasons {
			b.stderr.Printf("%s: %s", r.Job, r.Reason)
		}
		b.report.Reasons = append(b.report.Reasons, result.Reasons...)
	}
	for _, d := range result.Diagnostics {
		b.note(d)
	}
	b.report.Jobs.Run += result.Jobs.Run
	b.report.Jobs.Cached += result.Jobs.Cached
	if result.Archive != nil && !b.dryRun {
		b.report.Archives = append(b.report.Archives, result.Archive)
	}
}

func (b *builder) summarize(target pipeline.Target, result *pipeline.Result, took time.Duration) {
	errors := pipeline.CountErrors(result.Diagnostics)
	switch archive := result.Archive; {
	case errors > 0 && b.dryRun:
		b.stderr.Printf("%s: %s", target.Manifest, console.Count(errors, "error"))
	case errors > 0:
		b.stderr.Printf("%s: %s; its archive was left as it was", target.Manifest, console.Count(errors, "error"))
	case b.json:
	case b.dryRun:
		say("%s: no errors, %s", target.Manifest, console.Count(len(result.Diagnostics), "warning"))
	case archive.Written:
		say("baked %s: %s in %.2f s (%s run, %d cached)", archive.Path, console.Bytes(archive.Bytes), took.Seconds(), console.Count(result.Jobs.Run, "job"), result.Jobs.Cached)
	default:
		say("%s is up to date (%s run, %d cached)", archive.Path, console.Count(result.Jobs.Run, "job"), result.Jobs.Cached)
	}
}
