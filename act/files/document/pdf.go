package document

import (
	"context"
	"errors"
	"io"
	"time"

	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	pdfTime   = time.Minute
	pdfMemory = 512 << 20 / (64 << 10) // in WebAssembly's pages
)

// compiled keeps PDFium's machine code, which takes some seconds to make, for the next file.
var compiled = wazero.NewCompilationCache()

// readPDF runs PDFium as WebAssembly, with no files to see, and frees its memory afterwards.
func readPDF(ctx context.Context, data []byte) (pages []string, _ error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	pool, err := webassembly.Init(webassembly.Config{
		Context: ctx, MaxIdle: 1, MaxTotal: 1, Stdout: io.Discard, Stderr: io.Discard, FSConfig: wazero.NewFSConfig(),
		RuntimeConfig: wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithCompilationCache(compiled).WithCloseOnContextDone(true).WithMemoryLimitPages(pdfMemory),
	})
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	limit := time.AfterFunc(pdfTime, cancel) // only from here, since the compiling is no fault of the file's
	defer limit.Stop()
	pdfium, err := pool.GetInstance(pdfTime)
	if err != nil {
		return nil, err
	}
	defer pdfium.Close()
	file, err := pdfium.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return nil, ErrEncrypted
	} else if err != nil {
		return nil, ErrDamaged
	}
	count, err := pdfium.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: file.Document})
	if err != nil {
		return nil, ErrDamaged
	} else if count.PageCount > MaxPages {
		return nil, ErrTooLong
	}
	for i := range count.PageCount {
		page := requests.Page{ByIndex: &requests.PageByIndex{Document: file.Document, Index: i}}
		text, err := pdfium.GetPageText(&requests.GetPageText{Page: page})
		if ctx.Err() != nil {
			return nil, ErrTooLong
		} else if err != nil {
			return nil, ErrDamaged
		}
		pages = append(pages, text.Text)
	}
	return pages, nil
}
