// Command release builds the release archives and their checksums. Run it from
// the root of the checkout:
//
//	go run ./internal/release [-out DIR] VERSION [OS/ARCH...]
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/process"
	"github.com/driftbench/driftbench/internal/suggest"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

var semanticVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the `folder` for the archives")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: go run ./internal/release [-out DIR] VERSION [OS/ARCH...]")
	}
	chosen := platforms
	if flag.NArg() > 1 {
		chosen = flag.Args()[1:]
	}
	if err := release(context.Background(), *out, flag.Arg(0), chosen); err != nil {
		log.Fatal(err)
	}
}

func release(ctx context.Context, out, version string, chosen []string) error {
	if !semanticVersion.MatchString(version) {
		return fmt.Errorf("%q is not a version; write such as v1.2.3", version)
	}
	for _, platform := range chosen {
		if !slices.Contains(platforms, platform) {
			return suggest.Unknown("platform", platform, platforms)
		}
	}
	var sums []byte
	for _, platform := range chosen {
		name, archive, err := pack(ctx, version, platform)
		if err != nil {
			return err
		}
		if err := atomicfile.WriteBytes(filepath.Join(out, name), archive); err != nil {
			return err
		}
		log.Println(filepath.Join(out, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return atomicfile.WriteBytes(filepath.Join(out, "driftbench_"+version+"_checksums.txt"), sums)
}

// pack returns the archive for one platform, and its file name.
func pack(ctx context.Context, version, platform string) (name string, archive []byte, err error) {
	system, arch, _ := strings.Cut(platform, "/")
	env := []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0"}
	program, extension, write := "driftbench", ".tar.gz", tarball
	if system == "windows" {
		program, extension, write = "driftbench.exe", ".zip", zipped
	}
	binary, err := compile(ctx, env, version)
	if err != nil {
		return "", nil, err
	}
	documents, errManual := manual(ctx)
	notices, errLicences := licences(ctx, env)
	if err := errors.Join(errManual, errLicences); err != nil {
		return "", nil, err
	}
	folder := strings.Join([]string{"driftbench", version, system, arch}, "_")
	archive, err = write(folder, slices.Concat([]file{{program, binary, 0o755}}, documents, notices))
	return folder + extension, archive, err
}

const mainPackage = "./cmd/driftbench"

func compile(ctx context.Context, env []string, version string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "driftbench-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "driftbench")
	linker := "-s -w -X github.com/driftbench/driftbench/internal/build.version=" + version
	if _, err := process.Run(ctx, env, "go", "build", "-trimpath", "-ldflags", linker, "-o", path, mainPackage); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
