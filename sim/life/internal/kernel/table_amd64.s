// The AVX2 kernel for a table. It follows table.stepRows, and spreads each row out
// to a byte a cell: byte b of lane j holds columns 8b+j to 8b+j+2.

#include "textflag.h"

#define WORDS(name, a, b, c, d) \
	DATA name<>+0(SB)/8, $a; DATA name<>+8(SB)/8, $b; \
	DATA name<>+16(SB)/8, $c; DATA name<>+24(SB)/8, $d; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

#define REPEATED(name, word) WORDS(name, word, word, word, word)

REPEATED(sevens, 0x0707070707070707)
REPEATED(sixteens, 0x1010101010101010)
REPEATED(bits, 0x8040201008040201)
WORDS(lanes, 0x0000000100000000, 0x0000000300000002, 0x0000000500000004, 0x0000000700000006)

// These put the bytes in the order of their columns: first within each half, and then across.
WORDS(withinHalves, 0x0d0905010c080400, 0x0f0b07030e0a0602, 0x0d0905010c080400, 0x0f0b07030e0a0602)
WORDS(acrossHalves, 0x0000000400000000, 0x0000000500000001, 0x0000000600000002, 0x0000000700000003)

// The offset of each row in a Square.
WORDS(offsets, 0x6444240460402000, 0x6c4c2c0c68482808, 0x7454341470503010, 0x7c5c3c1c78583818)

// EMPTY shifts a byte into the top of each lane of Y0, which is set if that row of vector i is empty.
#define EMPTY(i) \
	VPCMPEQD (32*i)(DI), Y1, Y2; \
	VPSLLD   $24, Y2, Y2; \
	VPSRLD   $8, Y0, Y0; \
	VPOR     Y2, Y0, Y0

// SPREAD loads the row that is so far below row AX, and leaves its offset in a register.
#define SPREAD(down, offset, out) \
	MOVBLZX      down(SI)(AX*1), offset; \
	VPBROADCASTD (DI)(offset*1), out; \
	VPSRLVD      Y6, out, out; \
	VPAND        Y7, out, out

// LOOKUP does the next 16 bytes of the table. A shuffle gives 0 for a negative index.
#define LOOKUP(part) \
	VPSUBB  Y8, Y0, Y0; \
	VPSHUFB Y0, part, Y3; \
	VPXOR   Y3, Y1, Y1

// func stepTableVector(chained *[64]uint8, squares []Square, n int, changed *[tableBatch]uint32)
TEXT ·stepTableVector(SB), NOSPLIT, $0-48
	MOVQ           chained+0(FP), AX
	MOVQ           n+32(FP), CX
	MOVQ           changed+40(FP), R14
	LEAQ           offsets<>(SB), SI
	VMOVDQU        lanes<>(SB), Y6
	VMOVDQU        sevens<>(SB), Y7
	VMOVDQU        sixteens<>(SB), Y8
	VMOVDQU        bits<>(SB), Y9
	VMOVDQU        withinHalves<>(SB), Y10
	VMOVDQU        acrossHalves<>(SB), Y11
	VBROADCASTI128 0(AX), Y12
	VBROADCASTI128 16(AX), Y13
	VBROADCASTI128 32(AX), Y14
	VBROADCASTI128 48(AX), Y15

	// R13 counts squares. At first a row has changed if it is not empty.
	MOVQ  squares_base+8(FP), DI
	XORL  R13, R13
	VPXOR Y1, Y1, Y1

occupied:
	EMPTY(0); EMPTY(1); EMPTY(2); EMPTY(3)
	VPMOVMSKB Y0, R8
	NOTL      R8
	MOVL      R8, (R14)(R13*4)
	ADDQ      $128, DI
	INCQ      R13
	CMPQ      R13, squares_len+16(FP)
	JLT       occupied

	MOVL $0x7ffffffe, R9 // sound

step:
	MOVQ squares_base+8(FP), DI
	XORL R13, R13

square:
	MOVL (R14)(R13*4), R8
	LEAL (R8)(R8*1), R10 // due
	ORL  R8, R10
	SHRL $1, R8
	ORL  R8, R10
	XORL R8, R8
	ANDL R9, R10
	JZ   stepped

	// A row is stored only after the next has read it: R12 waits to go to the offset R11.
	XORL R11, R11
	MOVL (DI), R12

row:
	TZCNTL R10, AX
	SPREAD(-1, BX, Y0)
	SPREAD(1, BX, Y2)
	SPREAD(0, BX, Y1)
	MOVL   R12, (DI)(R11*1)
	MOVL   BX, R11
	MOVL   (DI)(BX*1), R12

	VPSLLW    $3, Y1, Y1
	VPOR      Y1, Y0, Y0
	VPSHUFB   Y0, Y12, Y1
	LOOKUP(Y13)
	LOOKUP(Y14)
	LOOKUP(Y15)
	VPSHUFB   Y2, Y9, Y2
	VPAND     Y2, Y1, Y1
	VPCMPEQB  Y2, Y1, Y1
	VPSHUFB   Y10, Y1, Y1
	VPERMD    Y1, Y11, Y1
	VPMOVMSKB Y1, BX

	ADDL    BX, BX
	XORL    R12, BX
	MOVL    R8, DX
	BTSL    AX, DX
	ANDL    R9, BX             // flips
	CMOVLNE DX, R8
	XORL    BX, R12
	LEAL    -1(R10), DX
	ANDL    DX, R10
	JNZ     row

	MOVL R12, (DI)(R11*1)

stepped:
	MOVL R8, (R14)(R13*4)
	ADDQ $128, DI
	INCQ R13
	CMPQ R13, squares_len+16(FP)
	JLT  square

	LEAL (R9)(R9*1), DX
	SHRL $1, R9
	ANDL DX, R9
	DECQ CX
	JNZ  step
	VZEROUPPER
	RET
