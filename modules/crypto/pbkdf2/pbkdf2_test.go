package pbkdf2

import (
	"bytes"
	"context"
	"crypto"
	oracle "crypto/pbkdf2"
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha512"
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"
)

type variant struct {
	name    string
	digest  crypto.Hash
	kernels []kernel
}

// variants gives each kernel that this processor has on its own, then as Key mixes them.
func variants() []variant {
	var all []variant
	for _, digest := range []crypto.Hash{crypto.SHA1, crypto.SHA256, crypto.SHA384, crypto.SHA512} {
		for _, k := range kernelsFor(digest) {
			k.worthwhile = 1
			all = append(all, variant{digest.String() + "/" + k.name, digest, []kernel{k}})
		}
		all = append(all,
			variant{digest.String() + "/portable", digest, nil},
			variant{digest.String() + "/chosen", digest, kernelsFor(digest)})
	}
	return all
}

func TestKernelsMatchTheStandardLibrary(t *testing.T) {
	for _, v := range variants() {
		t.Run(v.name, rapid.MakeCheck(func(t *rapid.T) {
			password := rapid.SliceOfN(rapid.Byte(), rapid.SampledFrom([]int{0, 64, 128}).Draw(t, "shortest"), 200).Draw(t, "password")
			salt := rapid.SliceOfN(rapid.Byte(), 0, 200).Draw(t, "salt")
			iterations := rapid.IntRange(1, 20).Draw(t, "iterations")
			length := rapid.IntRange(1, 1200).Draw(t, "length")
			check(t, v, password, salt, iterations, length)
		}))
	}
}

func TestChainsContinueAcrossSlices(t *testing.T) {
	for _, v := range variants() {
		for _, iterations := range []int{257, 258, 1025, 1026} {
			check(t, v, []byte("password"), []byte("salt"), iterations, 130)
		}
	}
}

func check(t interface{ Fatalf(string, ...any) }, v variant, password, salt []byte, iterations, length int) {
	want, err := oracle.Key(v.digest.New, string(password), salt, iterations, length)
	if err != nil {
		t.Fatalf("crypto/pbkdf2: %v", err)
	}
	got, err := derive(context.Background().Err, v.kernels, v.digest, password, salt, iterations, length)
	if err != nil || !bytes.Equal(got, want) {
		t.Fatalf("%s: got %x, %v; want %x", v.name, got, err, want)
	}
}

// endsAfter returns a pause that fails once it has been called a number of times.
func endsAfter(calls int) func() error {
	return func() error {
		if calls--; calls < 0 {
			return context.Canceled
		}
		return nil
	}
}

func TestRunningKernelsStop(t *testing.T) {
	for _, v := range variants() {
		_, err := derive(endsAfter(5), v.kernels, v.digest, nil, nil, math.MaxInt32, 512)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v, want cancellation", v.name, err)
		}
	}
}

func BenchmarkKernels(b *testing.B) {
	for _, v := range variants() {
		length := v.digest.Size() * choose(v.kernels, math.MaxInt).lanes
		b.Run(v.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := derive(b.Context().Err, v.kernels, v.digest, []byte("password"), []byte("salt"), 100000, length); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
