package stages

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/bake/core/format"
	"example.com/bake/pipeline"
	"example.com/bake/stages/internal/problem"
)

// A cost is what one part of an archive adds to a budget.
type cost struct {
	what   string
	amount int64
}

// checkBudgets counts each atlas at its dearest scale, since some player will load that.
func (k *bakery) checkBudgets(archive *pipeline.Archive) error {
	var onDisk, video, pages []cost
	for _, baked := range k.atlases {
		what := fmt.Sprintf("atlas %q", baked.Table.Name)
		var mostBytes, mostPages int64
		for _, scale := range baked.Table.Scales {
			mostBytes, mostPages = max(mostBytes, videoBytes(scale.Pages)*int64(1+len(baked.Table.Companions))), max(mostPages, int64(len(scale.Pages)))
		}
		onDisk, video, pages = append(onDisk, cost{what, bytesOf(baked.Entries)}), append(video, cost{what, mostBytes}), append(pages, cost{what, mostPages})
	}
	for _, rig := range k.rigs {
		onDisk = append(onDisk, cost{fmt.Sprintf("rig %q", rig.ref.Name), bytesOf(rig.entries)})
	}
	for _, control := range k.controls {
		onDisk = append(onDisk, cost{fmt.Sprintf("control %q", control.ref.Name), bytesOf(control.entries)})
	}
	budgets := k.manifest.Budgets
	k.checkBudget("video_memory", "bytes", budgets.VideoMemory, video)
	k.checkBudget("pages", "pages", budgets.Pages, pages)
	if budgets.ArchiveSize == 0 {
		return nil
	}
	size, err := archive.Size()
	k.checkBudget("archive_size", "bytes", budgets.ArchiveSize, append(onDisk, cost{"the tables", size - total(onDisk)}))
	return err
}

func (k *bakery) checkBudget(key, unit string, budget int64, costs []cost) {
	if budget == 0 || total(costs) <= budget {
		return
	}
	const mostNamed = 5
	slices.SortStableFunc(costs, func(a, b cost) int { return cmp.Compare(b.amount, a.amount) })
	var largest []string
	for _, c := range costs[:min(len(costs), mostNamed)] {
		largest = append(largest, fmt.Sprintf("%s (%d)", c.what, c.amount))
	}
	k.manifest.Budgets.Report(problem.Errorf("the %q budget is %d %s, but this takes %d; the largest parts are %s", key, budget, unit, total(costs), strings.Join(largest, ", ")).
		At(key).Hintf("make those smaller, or raise the budget"))
}

func videoBytes(pages []format.Page) (bytes int64) {
	for _, page := range pages {
		bytes += page.VideoBytes()
	}
	return bytes
}

func bytesOf(entries []pipeline.Entry) (bytes int64) {
	for _, e := range entries {
		bytes += e.Bytes()
	}
	return bytes
}

func total(costs []cost) (sum int64) {
	for _, c := range costs {
		sum += c.amount
	}
	return sum
}
