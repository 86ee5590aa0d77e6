// The AVX2 kernel for a table. It spreads each row out to a byte a cell. Y0 holds
// each cell's column of three as a number, the top cell highest.

#include "textflag.h"

DATA rowBytes<>+0(SB)/8, $0x0000000000000000
DATA rowBytes<>+8(SB)/8, $0x0101010101010101
DATA rowBytes<>+16(SB)/8, $0x0202020202020202
DATA rowBytes<>+24(SB)/8, $0x0303030303030303
GLOBL rowBytes<>(SB), RODATA|NOPTR, $32

#define REPEAT(word, x, y) \
	MOVQ         $word, AX; \
	VMOVQ        AX, x; \
	VPBROADCASTQ x, y

// DESCEND moves the columns down a row, taking in the one at an offset from SI.
#define DESCEND(offset) \
	VPBROADCASTD offset(SI), Y1; \
	VPSHUFB      Y8, Y1, Y1; \
	VPAND        Y9, Y1, Y1; \
	VPCMPEQB     Y9, Y1, Y1; \
	VPADDB       Y0, Y0, Y0; \
	VPAND        Y10, Y0, Y0; \
	VPSUBB       Y1, Y0, Y0

// LOOKUP does the next 16 bytes of the table. A shuffle gives 0 for a negative index.
#define LOOKUP(part) \
	VPSUBB  Y11, Y2, Y2; \
	VPSHUFB Y2, part, Y5; \
	VPXOR   Y5, Y4, Y4

// func stepTableVector(columns *[64]uint8, rows []uint32)
TEXT ·stepTableVector(SB), NOSPLIT, $0-32
	MOVQ           columns+0(FP), AX
	MOVQ           rows_base+8(FP), SI
	MOVQ           rows_len+16(FP), CX
	VBROADCASTI128 0(AX), Y12
	VBROADCASTI128 16(AX), Y13
	VBROADCASTI128 32(AX), Y14
	VBROADCASTI128 48(AX), Y7
	VMOVDQU        rowBytes<>(SB), Y8
	REPEAT(0x8040201008040201, X9, Y9)
	REPEAT(0x0606060606060606, X10, Y10)
	REPEAT(0x1010101010101010, X11, Y11)
	VPXOR          Y0, Y0, Y0
	DESCEND(0)
	DESCEND(4)
	SUBQ           $2, CX

row:
	DESCEND(8)
	VPERM2I128 $1, Y0, Y0, Y1
	VPALIGNR   $15, Y1, Y0, Y2 // the column on the left
	VPALIGNR   $1, Y0, Y1, Y3  // and on the right
	VPSLLW     $3, Y2, Y2
	VPOR       Y0, Y2, Y2
	VPSHUFB    Y2, Y12, Y4
	LOOKUP(Y13)
	LOOKUP(Y14)
	LOOKUP(Y7)
	VPSHUFB    Y3, Y9, Y3
	VPAND      Y3, Y4, Y4
	VPCMPEQB   Y3, Y4, Y4
	VPMOVMSKB  Y4, AX
	MOVL       AX, 4(SI)
	ADDQ       $4, SI
	DECQ       CX
	JNZ        row
	VZEROUPPER
	RET
