// Package simd holds the loops that touch every pixel of every source.
//
// Each function has a version in plain Go, which defines its result. On amd64
// with AVX2, assembly generated from _gen gives the same bytes faster; the
// build tag purego turns it off.
package simd

//go:generate go run -C _gen ./pixels -pkg simd -out ../kernels_amd64.s -stubs ../kernels_amd64.go
