// The AVX-512 kernel for a table. Each eight bytes of a square are two rows, and are
// spread out to a register with a byte for each cell. The low three bits of that byte
// are the cell and those beside it.

#include "textflag.h"

// Byte b of a register takes its bits from bit b-1 of the two rows onwards.
DATA fromLeft<>+0(SB)/8, $0x060504030201003f
DATA fromLeft<>+8(SB)/8, $0x0e0d0c0b0a090807
DATA fromLeft<>+16(SB)/8, $0x161514131211100f
DATA fromLeft<>+24(SB)/8, $0x1e1d1c1b1a191817
DATA fromLeft<>+32(SB)/8, $0x262524232221201f
DATA fromLeft<>+40(SB)/8, $0x2e2d2c2b2a292827
DATA fromLeft<>+48(SB)/8, $0x363534333231302f
DATA fromLeft<>+56(SB)/8, $0x3e3d3c3b3a393837
GLOBL fromLeft<>(SB), RODATA|NOPTR, $64

#define FROMLEFT Z28
#define TABLE    Z29
#define BITS     Z30
#define SEVENS   Z31

// SPREAD loads the eight rows that start at row 8p.
#define SPREAD(p, a, b, c, d) \
	VPMULTISHIFTQB.BCST (8*p)(DI), FROMLEFT, a; \
	VPMULTISHIFTQB.BCST (8*p+32)(DI), FROMLEFT, b; \
	VPMULTISHIFTQB.BCST (8*p+64)(DI), FROMLEFT, c; \
	VPMULTISHIFTQB.BCST (8*p+96)(DI), FROMLEFT, d

// PAIR stores the next lives of two rows. The upper rows of a block choose a byte of
// the table, and its lowest row a bit of that.
#define PAIR(offset, above, level, below) \
	VPSLLW     $3, level, Z18; \
	VPTERNLOGD $0xd8, SEVENS, above, Z18; \
	VPERMB     TABLE, Z18, Z18; \
	VPERMB     BITS, below, Z19; \
	VPTESTMB   Z18, Z19, K1; \
	KMOVQ      K1, (offset)(DI)

// EIGHT steps the rows that SPREAD loaded. It needs the last register of the eight
// rows before, and the first of the eight after.
#define EIGHT(p, before, a, b, c, d, after) \
	VALIGNQ $4, before, d, Z16; \
	VALIGNQ $4, a, after, Z17; \
	PAIR(8*p, Z16, a, b); \
	PAIR(8*p+32, a, b, c); \
	PAIR(8*p+64, b, c, d); \
	PAIR(8*p+96, c, d, Z17)

// func stepTableWide(upperRows *[64]uint8, s *Square, n int)
TEXT ·stepTableWide(SB), NOSPLIT, $0-24
	MOVQ         upperRows+0(FP), AX
	MOVQ         s+8(FP), DI
	MOVQ         n+16(FP), CX
	VMOVDQU64    fromLeft<>(SB), FROMLEFT
	VMOVDQU64    (AX), TABLE
	MOVQ         $0x8040201008040201, AX
	VPBROADCASTQ AX, BITS
	MOVL         $7, AX
	VPBROADCASTB AX, SEVENS

step:
	SPREAD(0, Z0, Z1, Z2, Z3)
	SPREAD(1, Z4, Z5, Z6, Z7)
	SPREAD(2, Z8, Z9, Z10, Z11)
	SPREAD(3, Z12, Z13, Z14, Z15)
	EIGHT(0, Z3, Z0, Z1, Z2, Z3, Z4)
	EIGHT(1, Z3, Z4, Z5, Z6, Z7, Z8)
	EIGHT(2, Z7, Z8, Z9, Z10, Z11, Z12)
	EIGHT(3, Z11, Z12, Z13, Z14, Z15, Z12)
	DECQ CX
	JNZ  step
	VZEROUPPER
	RET
