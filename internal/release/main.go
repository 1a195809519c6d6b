// Command release builds the release archives, the Python wheels and their
// checksums. Run it from the root of the checkout:
//
//	go run ./internal/release [-out DIR] VERSION [OS/ARCH...]
//
// DIR is dist by default, and platforms such as linux/arm64 build only those. Each archive,
// such as driftbench_v1.2.3_linux_amd64.tar.gz or a .zip for Windows, holds one folder,
// whose program prints the version. driftbench_v1.2.3_checksums.txt is for sha256sum --check.
//
// With -wheel TAG and no version, it builds only a wheel for this machine.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/process"
	"github.com/driftbench/driftbench/internal/suggest"
)

// wheelTags has the platforms, and what Python calls them. The program is static,
// so it suits every C library; Go needs macOS 12.
var wheelTags = map[string]string{
	"linux/amd64":   "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64",
	"linux/arm64":   "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64",
	"darwin/amd64":  "macosx_12_0_x86_64",
	"darwin/arm64":  "macosx_12_0_arm64",
	"windows/amd64": "win_amd64",
	"windows/arm64": "win_arm64",
}

var platforms = slices.Sorted(maps.Keys(wheelTags))

var semanticVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the `folder` for the archives")
	tag := flag.String("wheel", "", "build only a wheel for this machine, with this platform `tag`")
	flag.Parse()
	var err error
	switch ctx := context.Background(); {
	case *tag != "":
		err = localWheel(ctx, *out, *tag)
	case flag.NArg() == 0:
		err = errors.New("usage: go run ./internal/release [-out DIR] VERSION [OS/ARCH...]")
	case flag.NArg() == 1:
		err = release(ctx, *out, flag.Arg(0), platforms)
	default:
		err = release(ctx, *out, flag.Arg(0), flag.Args()[1:])
	}
	if err != nil {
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
		packed, err := pack(ctx, version, platform)
		if err != nil {
			return err
		}
		for _, f := range packed {
			if err := atomicfile.WriteBytes(filepath.Join(out, f.name), f.data); err != nil {
				return err
			}
			log.Println(filepath.Join(out, f.name))
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(f.data), f.name)
		}
	}
	return atomicfile.WriteBytes(filepath.Join(out, "driftbench_"+version+"_checksums.txt"), sums)
}

// pack returns the archive and the wheel for one platform.
func pack(ctx context.Context, version, platform string) ([]file, error) {
	system, arch, _ := strings.Cut(platform, "/")
	program, notices, errBuild := build(ctx, version, system, arch)
	documents, errManual := manual(ctx)
	if err := errors.Join(errBuild, errManual); err != nil {
		return nil, err
	}
	folder, extension, write := strings.Join([]string{"driftbench", version, system, arch}, "_"), ".tar.gz", tarball
	if system == "windows" {
		extension, write = ".zip", zipped
	}
	archive, errArchive := write(folder, slices.Concat([]file{program}, documents, notices))
	name, forPython, errWheel := wheel(pythonVersion(version), wheelTags[platform], program, notices)
	return []file{{name: folder + extension, data: archive}, {name: name, data: forPython}}, errors.Join(errArchive, errWheel)
}

// build returns the program for a platform, and the licences that go with it.
func build(ctx context.Context, version, system, arch string) (program file, notices []file, err error) {
	env := []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0"}
	program = file{name: "driftbench", mode: 0o755}
	if system == "windows" {
		program.name += ".exe"
	}
	if program.data, err = compile(ctx, env, version); err != nil {
		return program, nil, err
	}
	notices, err = licences(ctx, env)
	return program, notices, err
}

const mainPackage = "./cmd/driftbench"

func compile(ctx context.Context, env []string, version string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "driftbench-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "driftbench")
	command := []string{"go", "build", "-o", path, "-ldflags", "-s -w -X github.com/driftbench/driftbench/internal/build.version=" + version}
	if version != "" { // a build that stays here is quicker with what the go command has compiled already
		command = append(command, "-trimpath")
	}
	if _, err := process.Run(ctx, env, append(command, mainPackage)...); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
