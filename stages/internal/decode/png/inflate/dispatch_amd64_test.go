//go:build !purego

package inflate

func init() {
	withoutAssembly = func(run func()) {
		defer func(had bool) { hasAVX2 = had }(hasAVX2)
		hasAVX2 = false
		run()
	}
}
