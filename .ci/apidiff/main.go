// Apidiff fails if a module no longer offers all that a released copy of it did.
//
//	apidiff RELEASED_FOLDER PRESENT_FOLDER
//
// It is golang.org/x/exp/apidiff with one addition. That takes a type that has moved to
// an internal package, leaving an alias, for another type. Here the two are compared
// field by field and method by method.
package main

import (
	"errors"
	"go/types"
	"log"
	"os"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: apidiff RELEASED_FOLDER PRESENT_FOLDER")
	}
	released, err := load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	present, err := load(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	broken := 0
	for _, change := range apidiff.ModuleChanges(released, present).Changes {
		if !change.Compatible {
			log.Print(change.Message)
			broken++
		}
	}
	if broken > 0 {
		log.Fatalf("incompatible changes: %d", broken)
	}
	log.Printf("all %d released packages keep their API", len(released.Packages))
}

// load returns the packages in a folder that another module can import.
func load(dir string) (*apidiff.Module, error) {
	mode := packages.NeedName | packages.NeedTypes | packages.NeedModule
	all, err := packages.Load(&packages.Config{Dir: dir, Mode: mode}, "./...")
	if err != nil {
		return nil, err
	}
	if len(all) == 0 || packages.PrintErrors(all) > 0 {
		return nil, errors.New("cannot load the packages in " + dir)
	}
	module := &apidiff.Module{Path: all[0].Module.Path}
	for _, p := range all {
		if p.Name != "main" && !isInternal(p.Types) {
			adoptAliased(p.Types)
			module.Packages = append(module.Packages, p.Types)
		}
	}
	return module, nil
}

func isInternal(p *types.Package) bool { return strings.Contains(p.Path()+"/", "/internal/") }

// adoptAliased makes each internal type that p exports by an alias look as if p declared it.
func adoptAliased(p *types.Package) {
	for _, name := range p.Scope().Names() {
		alias, ok := p.Scope().Lookup(name).(*types.TypeName)
		if !ok || !alias.Exported() || !alias.IsAlias() {
			continue
		}
		if target, ok := types.Unalias(alias.Type()).(*types.Named); ok && isInternal(target.Obj().Pkg()) {
			*target.Obj() = *types.NewTypeName(alias.Pos(), p, name, target)
		}
	}
}
